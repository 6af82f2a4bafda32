//! Wire enums that later releases add to.

/// As `wire_enum!`, with a variant `Unknown` that any other name is read as. OpenAPI does not list it.
macro_rules! open_enum {
    (#[doc = $doc:literal] $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+ }) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)+
            /// An id from a later release. Its number is fixed, so that new ids can follow the others.
            #[serde(other, rename = "unknown")]
            Unknown = 255,
        }

        impl $name {
            /// Every value but `Unknown`, in the documented order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                    Self::Unknown => "unknown",
                }
            }

            #[doc(hidden)]
            pub fn from_id(id: &str) -> Self {
                match id {
                    $($text => Self::$variant,)+
                    _ => Self::Unknown,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                utoipa::openapi::ObjectBuilder::new()
                    .schema_type(utoipa::openapi::Type::String)
                    .description(Some($doc.trim()))
                    .enum_values(Some([$($text),+]))
                    .into()
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::ToSchema for $name {}
    };
}
pub(crate) use open_enum;

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::{Page, PlatformRule, Rule, UrlResult, Verdict};

    #[test]
    fn an_id_from_a_later_release_does_not_fail_the_result() {
        let mut page = serde_json::to_value(Page::default()).unwrap();
        page["audit"]["warnings"] = json!([{"rule": "from-the-future", "level": "error", "message": "New."}]);
        page["platforms"] = json!({"x": Verdict::default()});
        page["platforms"]["x"]["findings"] = json!([{
            "rule": "also-new", "level": "warning", "impact": "new", "value": "", "subject": "page", "message": "New.", "fix": "Mend it.",
            "source": {"url": "https://example.com/", "grade": "vendor"},
        }]);

        let result: UrlResult = serde_json::from_str(&page.to_string()).unwrap();
        let UrlResult::Page(page) = &result else { panic!("read as a failure") };
        assert_eq!(page.audit.warnings[0].rule, Rule::Unknown);
        assert_eq!(page.audit.warnings[0].message, "New.");
        assert_eq!(result.platforms().unwrap()["x"].findings[0].rule, PlatformRule::Unknown);

        let stored = serde_json::to_string(&result).unwrap();
        assert_eq!(serde_json::from_str::<UrlResult>(&stored).unwrap(), result);
    }

    #[cfg(feature = "openapi")]
    #[test]
    fn openapi_lists_only_the_real_ids() {
        let schema = serde_json::to_value(<Rule as utoipa::PartialSchema>::schema()).unwrap();
        assert_eq!(schema["enum"], json!(Rule::ALL));
        assert!(!Rule::ALL.contains(&Rule::Unknown));
    }
}
