//! `version`, `oldest`, `version_as`, `since` and `until`.

use crate::attrs::Tag;
use crate::errors::Errors;
use crate::model::{Container, Field};

pub(super) fn check(container: &Container<'_>, errors: &mut Errors) {
    if errors.has_lost(&["version", "version_as"]) {
        return;
    }
    range_is_sound(container, errors);
    for field in container.fields().filter(|field| field.is_on_wire()) {
        field_is_in_range(container, field, errors);
    }
}

fn range_is_sound(container: &Container<'_>, errors: &mut Errors) {
    let attrs = &container.attrs;
    let Some(version) = &attrs.version else {
        if let Some(oldest) = &attrs.oldest {
            errors.add(oldest, "`oldest` needs a version: add `version = N` beside it");
        }
        if let Some((name, _)) = &attrs.version_as {
            errors.add(name, "`version_as` needs a version: add `version = N` beside it");
        }
        return;
    };
    let (max, fix) = match &attrs.version_as {
        None | Some((_, Tag::Byte)) => (255, "change it, or add `version_as = int`"),
        Some((_, Tag::Int | Tag::VInt)) => (i32::MAX.into(), "change it"),
        Some((name, Tag::Name)) => {
            return errors
                .add(name, "a version is a number: write `version_as = byte`, `int` or `vint`");
        }
    };
    if !(0..=max).contains(&version.value) {
        errors.add(version, format!("the version must be from 0 to {max}: {fix}"));
    } else if let Some(oldest) = &attrs.oldest
        && !(0..=version.value).contains(&oldest.value)
    {
        errors.add(oldest, format!("`oldest` must be from 0 to the version, {}", version.value));
    }
}

fn field_is_in_range(container: &Container<'_>, field: &Field<'_>, errors: &mut Errors) {
    let name = field.name();
    for (setting, bound) in [("since", &field.attrs.since), ("until", &field.attrs.until)] {
        let Some(bound) = bound else { continue };
        let fault = match container.versions() {
            None if container.is_enum() => {
                "but an enum has no version: move the fields to a struct that has one".to_owned()
            }
            None => {
                "but the struct has no version: add `#[writable(version = N)]` to it".to_owned()
            }
            Some((oldest, current)) if !(oldest..=current).contains(&bound.value) => format!(
                "outside the versions that the struct reads: use one from {oldest} to {current}"
            ),
            Some(_) => continue,
        };
        errors.add(bound, format!("`{name}` has `{setting} = {}`, {fault}", bound.value));
    }
    if let (Some(since), Some(until)) = (&field.attrs.since, &field.attrs.until)
        && since.value > until.value
    {
        errors.add(until, format!("no version has `{name}`: `until` must be at least `since`"));
    }
}
