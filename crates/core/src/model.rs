//! Every type in the options or in a result.

pub use urlmeta_model::{
    Audit, Card, Citation, Crawl, Decoder, Details, Element, ErrorCode, ErrorReason, Extras, Failure, Fallback, Field,
    FieldAudit, FieldStatus, Finding, Grade, Image, ImageInfo, Impact, Importance, Include, JsonLdSummary,
    KeyAttribute, Level, Link, ListedTag as Tag, Metadata, Options, Page, PlatformChoice, PlatformFacts, PlatformRule,
    Probe, Reading, Redirect, Rule, Served, Source, Sources, Spelling, Todo, TodoItem, UrlError, UrlResult, Verdict,
    Verdicts, Warning, WarningDetail, unfurl,
};
