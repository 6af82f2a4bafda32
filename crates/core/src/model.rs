//! Every type in the options or in a result.

pub use urlmeta_model::{
    Audit, Card, Citation, Crawl, Decoder, Details, Element, ErrorCode, ErrorReason, Extras, Failure, Fallback, Field,
    FieldAudit, FieldStatus, Finding, Gap, Grade, Image, ImageInfo, Impact, Importance, Include, JsonLdSummary,
    KeyAttribute, Level, Link, ListedTag as Tag, Metadata, OldCard, Options, Page, PlatformChoice, PlatformFacts,
    PlatformRule, Probe, Reading, Redirect, Rule, Served, Source, Sources, Spelling, Todo, TodoItem, Unchecked,
    UrlError, UrlResult, Verdict, Verdicts, Warning, WarningDetail, unfurl,
};
