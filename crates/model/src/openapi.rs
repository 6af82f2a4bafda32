//! Schemas that the types alone do not give. A generated client tells two shapes apart only by a constant.

use utoipa::openapi::{Object, ObjectBuilder, Type};

pub(crate) fn always_true() -> Object {
    constant(true)
}

pub(crate) fn always_false() -> Object {
    constant(false)
}

fn constant(value: bool) -> Object {
    let schema = ObjectBuilder::new().schema_type(Type::Boolean).enum_values(Some([value]));
    schema.description(Some(format!("Always {value}."))).build()
}
