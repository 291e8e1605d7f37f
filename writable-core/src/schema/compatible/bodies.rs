//! Compares two structs or two enums.

use std::collections::HashMap;

use super::comparison::{Comparison, Question};
use crate::error::Result;
use crate::schema::model::{Body, Definition, Field, SortField, Tag, Variant, Version};
use crate::schema::text::display::order_text;
use crate::schema::text::words::{Name, TAGS, brief, shown, word_for};

pub(super) fn compare<'s>(
    comparison: &mut Comparison<'s>,
    ours: &'s Definition,
    theirs: &'s Definition,
) -> Result<()> {
    comparison.spend(steps(ours) + steps(theirs))?;
    if comparison.question == Question::SameOrder && ours.order.is_some() != theirs.order.is_some()
    {
        let show = |side: &Definition| if side.order.is_some() { "an order" } else { "no order" };
        return Err(comparison.difference(show(ours), show(theirs)));
    }
    match (&ours.body, &theirs.body) {
        (Body::Struct { version: m, fields: a }, Body::Struct { version: n, fields: b }) => {
            let version = common_version(comparison, *m, *n)?;
            records(
                comparison,
                &Record::new(ours, 0, a, version),
                &Record::new(theirs, 0, b, version),
            )
        }
        (Body::Enum { tag: m, variants: a }, Body::Enum { tag: n, variants: b }) if m == n => {
            for (i, j) in variant_pairs(comparison, *m, a, b)? {
                comparison.place.variant = Some(&a[i].name);
                let (a, b) = (&a[i].fields, &b[j].fields);
                records(comparison, &Record::new(ours, i, a, 0), &Record::new(theirs, j, b, 0))?;
            }
            Ok(())
        }
        (a, b) => {
            let show = |body: &Body| match body {
                Body::Struct { .. } => "a struct".to_owned(),
                Body::Enum { tag, .. } => format!("an enum with `tag = {}`", word_for(TAGS, tag)),
            };
            Err(comparison.difference(show(a), show(b)))
        }
    }
}

fn steps(definition: &Definition) -> usize {
    let of = |fields: &[Field]| fields.iter().map(|field| 1 + field.name.len()).sum::<usize>();
    match &definition.body {
        Body::Struct { fields, .. } => of(fields),
        Body::Enum { variants, .. } => {
            variants.iter().map(|variant| 1 + variant.name.len() + of(&variant.fields)).sum()
        }
    }
}

/// The version whose fields are to be compared. A writer writes only its current one.
fn common_version(
    comparison: &Comparison<'_>,
    ours: Option<Version>,
    theirs: Option<Version>,
) -> Result<i32> {
    let (Some(a), Some(b)) = (ours, theirs) else {
        if ours == theirs {
            return Ok(0);
        }
        let show = |side: Option<Version>| {
            side.map_or("no version".to_owned(), |version| format!("version {}", version.current))
        };
        return Err(comparison.difference(show(ours), show(theirs)));
    };
    if a.tag != b.tag {
        let show = |side: Version| format!("`version_as = {}`", word_for(TAGS, &side.tag));
        return Err(comparison.difference(show(a), show(b)));
    }
    let reads = |a: Version, b: Version| (a.oldest..=a.current).contains(&b.current);
    let range = |side: Version| format!("versions {} to {}", side.oldest, side.current);
    let written = |side: Version| format!("version {}", side.current);
    let (ours, theirs) = match comparison.question {
        Question::Reads if !reads(a, b) => (range(a), written(b)),
        Question::SameWire if a.current != b.current => (written(a), written(b)),
        Question::SameOrder if !reads(a, b) && !reads(b, a) => (range(a), range(b)),
        _ => return Ok(a.current.min(b.current)),
    };
    Err(comparison.difference(ours, theirs))
}

/// The indexes of the variants that have the same tag on both sides.
fn variant_pairs(
    comparison: &Comparison<'_>,
    tag: Tag,
    ours: &[Variant],
    theirs: &[Variant],
) -> Result<Vec<(usize, usize)>> {
    let number = |variant: &Variant| variant.number & if tag == Tag::Byte { 0xff } else { -1 };
    let show = |variant: &Variant| match tag {
        Tag::Name => format!("the variant {}", shown(&variant.name)),
        _ => format!("the variant {} with tag {}", shown(&variant.name), variant.number),
    };
    let by_name: HashMap<_, usize> = ours.iter().map(|variant| &variant.name).zip(0..).collect();
    let by_number: HashMap<_, usize> = ours.iter().map(number).zip(0..).collect();
    let mut pairs = Vec::new();
    let mut is_paired = vec![false; ours.len()];
    for (j, variant) in theirs.iter().enumerate() {
        let namesake = by_name.get(&variant.name);
        let partner = if tag == Tag::Name { namesake } else { by_number.get(&number(variant)) };
        match (namesake, partner) {
            (Some(&i), _) if namesake != partner => {
                return Err(comparison.difference(show(&ours[i]), show(variant)));
            }
            (_, Some(&i)) => {
                is_paired[i] = true;
                pairs.push((i, j));
            }
            _ if comparison.question == Question::SameOrder => {}
            _ => return Err(comparison.difference("no such variant", show(variant))),
        }
    }
    if comparison.question == Question::SameWire
        && let Some(i) = is_paired.iter().position(|paired| !paired)
    {
        return Err(comparison.difference(show(&ours[i]), "no such variant"));
    }
    pairs.sort_by_key(|&(i, _)| ours[i].number);
    if comparison.question == Question::SameOrder
        && let Some([(i, _), (k, _)]) =
            pairs.array_windows().find(|[(_, j), (_, l)]| theirs[*j].number > theirs[*l].number)
    {
        let ours = format!("{} before {}", shown(&ours[*i].name), shown(&ours[*k].name));
        return Err(comparison.difference(ours, "it after"));
    }
    Ok(pairs)
}

/// A struct in one version, or a variant.
struct Record<'s> {
    fields: &'s [Field],
    /// The indexes of the fields that are on the wire.
    present: Vec<usize>,
    keys: &'s [SortField],
}

impl<'s> Record<'s> {
    fn new(definition: &'s Definition, variant: usize, fields: &'s [Field], version: i32) -> Self {
        let present = (0..fields.len()).filter(|&index| fields[index].is_in(version)).collect();
        let keys = definition.order.as_ref().map_or(&[][..], |order| &order.keys[variant]);
        Self { fields, present, keys }
    }

    fn on_wire(&self) -> impl Iterator<Item = &'s Field> {
        self.present.iter().map(|&index| &self.fields[index])
    }

    /// What tells the fields apart. A tuple struct's numbers shift when a field is added or
    /// skipped, so only their rank counts.
    fn identities(&self) -> Vec<std::result::Result<usize, &'s str>> {
        let number =
            |field: &'s Field| field.name.parse::<usize>().map_err(|_| field.name.as_str());
        let mut numbers: Vec<_> = self.on_wire().flat_map(number).collect();
        numbers.sort_unstable();
        let rank = |number| numbers.partition_point(|&other| other < number);
        self.on_wire().map(|field| number(field).map(rank)).collect()
    }

    /// The sort order, by position on the wire.
    fn sort_order(&self) -> impl Iterator<Item = (usize, bool)> {
        let position = |key: &SortField| self.present.partition_point(|&index| index < key.index);
        self.keys.iter().map(move |key| (position(key), key.descending))
    }

    fn show_fields(&self) -> String {
        let names: Vec<_> = self.on_wire().map(|field| Name(&field.name).to_string()).collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        format!("{} field{plural} ({})", names.len(), brief(names.join(", ")))
    }
}

fn records<'s>(
    comparison: &mut Comparison<'s>,
    ours: &Record<'s>,
    theirs: &Record<'s>,
) -> Result<()> {
    let pairs: Vec<_> = if comparison.question == Question::SameOrder {
        check_unmoved(comparison, ours, theirs)?;
        if !ours.sort_order().eq(theirs.sort_order()) {
            let show =
                |side: &Record<'_>| format!("`{}`", brief(order_text(side.keys, side.fields)));
            return Err(comparison.difference(show(ours), show(theirs)));
        }
        let keys = ours.keys.iter().zip(theirs.keys);
        keys.map(|(a, b)| (&ours.fields[a.index], &theirs.fields[b.index])).collect()
    } else {
        if ours.present.len() != theirs.present.len() {
            return Err(comparison.difference(ours.show_fields(), theirs.show_fields()));
        }
        check_unmoved(comparison, ours, theirs)?;
        ours.on_wire().zip(theirs.on_wire()).collect()
    };
    for (ours, theirs) in pairs {
        comparison.place.field = Some(&ours.name);
        comparison.types(&ours.ty, &theirs.ty)?;
    }
    comparison.place.field = None;
    Ok(())
}

fn check_unmoved<'s>(
    comparison: &mut Comparison<'s>,
    ours: &Record<'s>,
    theirs: &Record<'s>,
) -> Result<()> {
    let positions: HashMap<_, usize> = theirs.identities().into_iter().zip(0..).collect();
    for (here, (identity, field)) in ours.identities().iter().zip(ours.on_wire()).enumerate() {
        if let Some(&there) = positions.get(identity).filter(|&&there| there != here) {
            comparison.place.field = Some(&field.name);
            let ours = format!("{} moved to index {here}", shown(&field.name));
            return Err(comparison.difference(ours, format_args!("it at index {there}")));
        }
    }
    Ok(())
}
