//! What is wrong with a setting.

/// A value that stops start-up.
#[derive(Debug, thiserror::Error)]
#[error("{name} is {found}, but it must be {expected}")]
pub struct SettingsError {
    pub(super) name: &'static str,
    pub(super) found: String,
    pub(super) expected: String,
}
