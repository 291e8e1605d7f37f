//! The settings that mirror `#[comparable]`, and their rules.

use std::collections::{HashMap, HashSet};

use super::fault::{Fault, Parsed};
use super::lexer::{Lexer, Mention, Token};
use super::words::shown;
use crate::schema::model::{Field, Group, HashRule, Order, SortField};

/// A field as the text has it.
pub(super) struct Member {
    pub(super) field: Field,
    pub(super) ignored: bool,
    pub(super) at: usize,
}

impl Member {
    pub(super) fn fault(&self, message: impl std::fmt::Display) -> Fault {
        Mention { name: self.field.name.as_str().into(), at: self.at }.fault(message)
    }

    pub(super) fn bounds(&self) -> impl Iterator<Item = i32> {
        self.field.since.into_iter().chain(self.field.until)
    }
}

struct Sort<'t> {
    field: Mention<'t>,
    descending: bool,
}

#[derive(Default)]
pub(super) struct OrderSettings<'t> {
    /// Holds `None` after a bare `order`.
    order: Option<(Option<Vec<Sort<'t>>>, usize)>,
    groups: Vec<(Mention<'t>, Vec<Sort<'t>>)>,
    hash: Option<(HashSettings<'t>, usize)>,
}

/// What `hash(..)` holds, each with its offset.
#[derive(Default)]
struct HashSettings<'t> {
    seed: Option<(i32, usize)>,
    multiplier: Option<(i32, usize)>,
    fields: Option<(Vec<Mention<'t>>, usize)>,
    name: Option<((), usize)>,
}

impl HashSettings<'_> {
    /// `members` are a struct's. An enum has none.
    fn rule(&self, members: Option<&[Member]>) -> Parsed<HashRule> {
        if let (Some((_, at)), Some(_)) = (self.name, members) {
            return Err(Fault::new(at, "only an enum can be hashed by `name`"));
        }
        let fields = self.fields.as_ref().map(|(names, at)| match members {
            None => Err(Fault::new(*at, "only a struct can list the `fields` of its hash")),
            Some(_) if names.is_empty() => {
                Err(Fault::new(*at, "`fields` is empty: list the fields to hash, or remove it"))
            }
            Some(members) => compared_places("`fields`", names, members),
        });
        let default = HashRule::default_for(members.is_none());
        Ok(HashRule {
            seed: self.seed.map_or(default.seed, |set| set.0),
            multiplier: self.multiplier.map_or(default.multiplier, |set| set.0),
            fields: fields.transpose()?,
            by_name: self.name.is_some(),
        })
    }
}

impl<'t> OrderSettings<'t> {
    /// Reads one of these settings, if one is next.
    pub(super) fn read(&mut self, lexer: &mut Lexer<'t>) -> Parsed<bool> {
        match lexer.token {
            Token::Word("order") => {
                lexer.setting(&mut self.order, |lexer| {
                    lexer.is('(').then(|| sorts(lexer)).transpose()
                })?;
            }
            Token::Word("hash") => lexer.setting(&mut self.hash, hash)?,
            Token::Word("group") => {
                lexer.advance()?;
                let group =
                    |lexer: &mut Lexer<'t>| Ok((lexer.name("a group's name")?, sorts(lexer)?));
                self.groups.extend(lexer.list(['(', ')'], group)?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn of_struct(&self, members: &[Member]) -> Parsed<Option<Order>> {
        let Some(mut order) = self.in_wire_order(&[members], false)? else { return Ok(None) };
        if let Some((Some(sorts), at)) = &self.order {
            order.keys = vec![listed_keys(sorts, members, *at)?];
        }
        let mut names = HashSet::new();
        for (name, sorts) in &self.groups {
            if !names.insert(&name.name) {
                return Err(name.fault("is already the name of a group"));
            }
            order.groups.push(group(name, sorts, &order.keys[0], members)?);
        }
        Ok(Some(order))
    }

    pub(super) fn of_enum(&self, variants: &[&[Member]]) -> Parsed<Option<Order>> {
        if let Some((Some(_), at)) = self.order {
            let message = "an enum sorts by its tag and then in wire order: write `order` alone";
            return Err(Fault::new(at, message));
        }
        if let Some((name, _)) = self.groups.first() {
            return Err(name.fault("is a group, which an enum cannot have"));
        }
        self.in_wire_order(variants, true)
    }

    fn in_wire_order(&self, variants: &[&[Member]], is_enum: bool) -> Parsed<Option<Order>> {
        let mut members = variants.iter().copied().flatten();
        if self.order.is_none() && self.hash.is_none() && self.groups.is_empty() {
            return match members.find(|member| member.ignored) {
                Some(member) => Err(member.fault("has `ignore`, but the type has no `order`")),
                None => Ok(None),
            };
        }
        if let Some(member) = members.find(|member| !member.ignored && member.bounds().count() > 0)
        {
            let message = "is missing from some versions, so it cannot be compared: add `ignore`";
            return Err(member.fault(message));
        }
        let keys = variants.iter().map(|members| {
            let compared = (0..members.len()).filter(|&index| !members[index].ignored);
            compared.map(|index| SortField { index, descending: false }).collect()
        });
        let hash = match &self.hash {
            Some((settings, _)) => settings.rule((!is_enum).then(|| variants[0]))?,
            None => HashRule::default_for(is_enum),
        };
        Ok(Some(Order { keys: keys.collect(), groups: Vec::new(), hash }))
    }
}

fn sorts<'t>(lexer: &mut Lexer<'t>) -> Parsed<Vec<Sort<'t>>> {
    lexer.list(['(', ')'], |lexer| {
        let field = lexer.name("a field's name")?;
        if field.name != "desc" || !lexer.eat('(')? {
            return Ok(Sort { field, descending: false });
        }
        let field = lexer.name("a field's name")?;
        lexer.expect(')').map(|()| Sort { field, descending: true })
    })
}

fn hash<'t>(lexer: &mut Lexer<'t>) -> Parsed<HashSettings<'t>> {
    let mut set = HashSettings::default();
    lexer.list(['(', ')'], |lexer| match lexer.token {
        Token::Word("seed") => lexer.setting(&mut set.seed, Lexer::equals_number),
        Token::Word("multiplier") => lexer.setting(&mut set.multiplier, Lexer::equals_number),
        Token::Word("fields") => lexer.setting(&mut set.fields, |lexer| {
            lexer.list(['(', ')'], |lexer| lexer.name("a field's name"))
        }),
        Token::Word("name") => lexer.setting(&mut set.name, |_| Ok(())),
        _ => Err(lexer.expected("`seed`, `multiplier`, `fields` or `name`")),
    })?;
    Ok(set)
}

/// The places of the fields that `list` names, each of which must be compared, and named once.
fn compared_places<'a, 't: 'a>(
    list: &str,
    names: impl IntoIterator<Item = &'a Mention<'t>>,
    members: &[Member],
) -> Parsed<Vec<usize>> {
    let indexes: HashMap<_, _> =
        members.iter().map(|member| &*member.field.name).zip(0..).collect();
    let mut listed = HashSet::new();
    let place = |field: &Mention<'_>| {
        let index: usize =
            *indexes.get(&*field.name).ok_or_else(|| field.fault("is not a field"))?;
        if members[index].ignored {
            return Err(field.fault(format_args!("has `ignore`, so it cannot be in {list}")));
        }
        if !listed.insert(index) {
            return Err(field.fault(format_args!("is in {list} twice")));
        }
        Ok(index)
    };
    names.into_iter().map(place).collect()
}

fn listed_keys(sorts: &[Sort<'_>], members: &[Member], at: usize) -> Parsed<Vec<SortField>> {
    let places = compared_places("`order`", sorts.iter().map(|sort| &sort.field), members)?;
    let mut listed = vec![false; members.len()];
    let mut keys = Vec::new();
    for (index, sort) in places.into_iter().zip(sorts) {
        listed[index] = true;
        keys.push(SortField { index, descending: sort.descending });
    }
    match members.iter().zip(listed).find(|(member, listed)| !listed && !member.ignored) {
        Some((member, _)) => {
            let name = shown(&member.field.name);
            let fix = "add it, or write `ignore` after its type";
            Err(Fault::new(at, format_args!("`order` leaves out {name}: {fix}")))
        }
        None => Ok(keys),
    }
}

fn group(
    name: &Mention<'_>,
    sorts: &[Sort<'_>],
    keys: &[SortField],
    members: &[Member],
) -> Parsed<Group> {
    if sorts.is_empty() {
        return Err(name.fault("is an empty group: list the first fields of the sort order"));
    }
    for (position, sort) in sorts.iter().enumerate() {
        let key = keys.get(position).filter(|key| members[key.index].field.name == sort.field.name);
        let Some(key) = key else {
            return Err(sort
                .field
                .fault("is out of place: a group must be a prefix of the sort order"));
        };
        if sort.descending && !key.descending {
            return Err(sort.field.fault("sorts ascending, so a group cannot have `desc` on it"));
        }
    }
    Ok(Group { name: name.name.to_string(), length: sorts.len() })
}
