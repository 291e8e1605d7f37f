use crate::errors::Errors;
use crate::model::Container;

pub(super) fn check(container: &Container<'_>, errors: &mut Errors) {
    let Some(class) = &container.attrs.java_class else { return };
    let name = class.value();
    if !name.split('.').all(is_identifier) {
        let message = format!(
            "{name:?} is not a Java class name: write identifiers joined by dots, \
             such as \"com.example.Key\" or \"com.example.Outer$Inner\""
        );
        errors.add(class, message);
    }
}

/// Keywords pass: other JVM languages allow them in a class's name.
fn is_identifier(part: &str) -> bool {
    part.starts_with(|first: char| !first.is_numeric())
        && part.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$')
}
