//! The traits that the released types implement. Each function compiles only for a type that has its bounds.

use std::error::Error;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn has_auto_traits<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>(_: &T) {}

pub fn is_shareable<T: Send + Sync + Unpin + 'static>(_: &T) {}

/// Returns the message, as a caller who boxed the error would see it.
pub fn error_message<T: Error + Send + Sync + Unpin + 'static>(error: T) -> String {
    let boxed: Box<dyn Error + Send + Sync> = Box::new(error);
    boxed.to_string()
}

pub fn assert_value<T>(value: &T)
where
    T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
{
    assert_eq!(&value.clone(), value);
}

/// Checks that `value` survives JSON, and that its JSON has every member of `released`.
pub fn assert_wire<T>(value: &T, released: Value)
where
    T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
    T: Serialize + DeserializeOwned + utoipa::ToSchema,
{
    assert_value(value);
    let written = serde_json::to_value(value).unwrap();
    assert_contains(&written, &released);
    assert_eq!(&serde_json::from_value::<T>(written).unwrap(), value);
}

/// Reads JSON that the release wrote, and checks that none of it is lost.
pub fn read_wire<T>(released: Value) -> T
where
    T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
    T: Serialize + DeserializeOwned + utoipa::ToSchema,
{
    let value = serde_json::from_value(released.clone()).unwrap();
    assert_wire(&value, released);
    value
}

/// Later releases may add members to an object.
fn assert_contains(written: &Value, released: &Value) {
    match (written, released) {
        (Value::Object(written), Value::Object(released)) => {
            for (key, member) in released {
                assert_contains(written.get(key).unwrap_or_else(|| panic!("{key} is missing")), member);
            }
        }
        (Value::Array(written), Value::Array(released)) => {
            assert_eq!(written.len(), released.len());
            for (item, released_item) in written.iter().zip(released) {
                assert_contains(item, released_item);
            }
        }
        _ => assert_eq!(written, released),
    }
}
