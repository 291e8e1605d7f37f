//! Parses a schema's structs and enums, and holds each to the rules of `#[writable]`.

use std::collections::HashSet;

use super::fault::{Fault, MAX_CLASS_BYTES, Parsed};
use super::lexer::{Lexer, Mention, Token};
use super::order::{Member, OrderSettings};
use super::parser::Parser;
use super::words::{FORMAT_VERSION, TAGS, brief, is_word_char, type_words};
use crate::schema::model::{Body, Definition, Field, Order, Tag, Type, Variant, Version};

/// The root type, and the parser that holds the symbols which it refers to.
pub(super) fn schema(text: &str) -> Parsed<(Type, Parser<'_>)> {
    let mut parser = Parser::new(Lexer::new(text)?, definition);
    format_version(&mut parser.lexer)?;
    let root = parser.ty()?;
    loop {
        parser.lexer.eat(';')?;
        match parser.lexer.token {
            Token::End => return Ok((root, parser)),
            Token::Word("struct" | "enum") => parser.ty()?,
            _ => return Err(parser.lexer.expected("a setting, `struct`, `enum` or the end")),
        };
    }
}

fn format_version(lexer: &mut Lexer<'_>) -> Parsed<()> {
    let Token::Word(word) = lexer.token else { return Ok(()) };
    if word == FORMAT_VERSION {
        return lexer.advance();
    }
    if word.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        let word = brief(word);
        let message =
            format_args!("unknown schema format `{word}`: only `{FORMAT_VERSION}` is read");
        return Err(Fault::new(lexer.at, message));
    }
    Ok(())
}

/// A variant as the text has it.
struct Case<'t> {
    name: Mention<'t>,
    number: i64,
    members: Vec<Member>,
}

/// Its name and class are empty if the text gives none: linking fills them in.
fn definition(parser: &mut Parser<'_>) -> Parsed<Type> {
    let (at, is_enum) = (parser.lexer.at, parser.lexer.token == Token::Word("enum"));
    parser.lexer.advance()?;
    let name = own_name(&mut parser.lexer)?;
    let id = parser.symbol(name.as_ref().map(|name| &*name.name), at)?;
    let (java_class, body, order) = if is_enum {
        let cases = cases(parser)?;
        Settings::read(&mut parser.lexer)?.into_enum(cases, at)?
    } else {
        let members = members(parser)?;
        Settings::read(&mut parser.lexer)?.into_struct(members)?
    };
    let symbol = &mut parser.symbols[id.0];
    if let Some(name) = &name {
        if symbol.definition.is_some() {
            return Err(name.fault("is defined twice"));
        }
        if java_class.is_empty() && !is_type_name(&name.name) {
            return Err(name.fault("is not a Java class name: add `java_class = ..`"));
        }
    }
    symbol.at = at;
    symbol.definition = Some(Definition { name: String::new(), java_class, body, order });
    Ok(Type::Named(id))
}

fn own_name<'t>(lexer: &mut Lexer<'t>) -> Parsed<Option<Mention<'t>>> {
    match lexer.token {
        Token::Symbol('{' | '(') => Ok(None),
        Token::Word(word) if type_words().any(|known| known == word) => {
            Err(lexer.expected("a name that is not a built-in type's, or is in quotes"))
        }
        _ => class_name(lexer, "a name or `{`").map(Some),
    }
}

/// `{ name: type, .. }` or `(type, ..)`.
fn members(parser: &mut Parser<'_>) -> Parsed<Vec<Member>> {
    let named = !parser.lexer.eat('(')?;
    if named {
        parser.lexer.expect('{')?;
    }
    let close = if named { '}' } else { ')' };
    let mut members = Vec::new();
    while !parser.lexer.eat(close)? {
        let at = parser.lexer.at;
        let name = if named { field_name(&mut parser.lexer)? } else { members.len().to_string() };
        let ty = parser.ty()?;
        members.push(member(&mut parser.lexer, name, ty, at)?);
        parser.lexer.separator(close)?;
    }
    let mut names = HashSet::new();
    match members.iter().find(|member| !names.insert(&member.field.name)) {
        Some(twin) => Err(twin.fault("is already the name of a field")),
        None => Ok(members),
    }
}

fn field_name(lexer: &mut Lexer<'_>) -> Parsed<String> {
    let name = lexer.name("a field's name or `}`")?.name.into_owned();
    lexer.expect(':').map(|()| name)
}

/// Reads the settings that follow a field's type.
fn member(lexer: &mut Lexer<'_>, name: String, ty: Type, at: usize) -> Parsed<Member> {
    let (mut since, mut until, mut ignore) = (None, None, None);
    loop {
        match lexer.token {
            Token::Word("since") => lexer.setting(&mut since, Lexer::equals_number)?,
            Token::Word("until") => lexer.setting(&mut until, Lexer::equals_number)?,
            Token::Word("ignore") => lexer.setting(&mut ignore, |_| Ok(()))?,
            _ => break,
        }
    }
    let field = Field { name, ty, since: since.map(|set| set.0), until: until.map(|set| set.0) };
    Ok(Member { field, ignored: ignore.is_some(), at })
}

fn cases<'t>(parser: &mut Parser<'t>) -> Parsed<Vec<Case<'t>>> {
    parser.lexer.expect('{')?;
    let mut cases: Vec<Case<'t>> = Vec::new();
    while !parser.lexer.eat('}')? {
        let name = parser.lexer.name("a variant's name or `}`")?;
        let has_fields = parser.lexer.is('{') || parser.lexer.is('(');
        let members = if has_fields { members(parser)? } else { Vec::new() };
        let number = if parser.lexer.is('=') {
            parser.lexer.equals_number()?.into()
        } else {
            cases.last().map_or(0, |last| last.number + 1)
        };
        cases.push(Case { name, number, members });
        parser.lexer.separator('}')?;
    }
    Ok(cases)
}

/// What follows a struct's or an enum's brackets, each with its offset.
#[derive(Default)]
struct Settings<'t> {
    java_class: Option<(String, usize)>,
    version: Option<(i32, usize)>,
    oldest: Option<(i32, usize)>,
    version_as: Option<(Tag, usize)>,
    tag: Option<(Tag, usize)>,
    order: OrderSettings<'t>,
}

/// The class, the body and the order.
type Checked = (String, Body, Option<Order>);

impl<'t> Settings<'t> {
    fn read(lexer: &mut Lexer<'t>) -> Parsed<Self> {
        let tag =
            |tags| move |lexer: &mut Lexer<'t>| lexer.expect('=').and_then(|()| lexer.one_of(tags));
        let mut set = Self::default();
        loop {
            match lexer.token {
                Token::Word("java_class") => lexer.setting(&mut set.java_class, java_class)?,
                Token::Word("version") => lexer.setting(&mut set.version, Lexer::equals_number)?,
                Token::Word("oldest") => lexer.setting(&mut set.oldest, Lexer::equals_number)?,
                Token::Word("version_as") => lexer.setting(&mut set.version_as, tag(&TAGS[..3]))?,
                Token::Word("tag") => lexer.setting(&mut set.tag, tag(TAGS))?,
                _ => {
                    if !set.order.read(lexer)? {
                        return Ok(set);
                    }
                }
            }
        }
    }

    fn into_struct(self, members: Vec<Member>) -> Parsed<Checked> {
        if let Some((_, at)) = self.tag {
            return Err(Fault::new(at, "only an enum has a `tag`"));
        }
        let version = self.version()?;
        members.iter().try_for_each(|member| check_bounds(member, version))?;
        let order = self.order.of_struct(&members)?;
        let body = Body::Struct { version, fields: fields(members) };
        Ok((self.java_class.unwrap_or_default().0, body, order))
    }

    fn version(&self) -> Parsed<Option<Version>> {
        let Some((current, at)) = self.version else {
            return match self.oldest.map(|set| set.1).or(self.version_as.map(|set| set.1)) {
                Some(at) => Err(Fault::new(at, "this setting needs a `version`")),
                None => Ok(None),
            };
        };
        let tag = self.version_as.map_or(Tag::Byte, |set| set.0);
        let max = if tag == Tag::Byte { 255 } else { i32::MAX };
        if !(0..=max).contains(&current) {
            return Err(Fault::new(at, format_args!("the version must be from 0 to {max}")));
        }
        let (oldest, at) = self.oldest.unwrap_or((0, at));
        if !(0..=current).contains(&oldest) {
            return Err(Fault::new(
                at,
                format_args!("`oldest` must be from 0 to the version, {current}"),
            ));
        }
        Ok(Some(Version { tag, oldest, current }))
    }

    fn into_enum(self, cases: Vec<Case<'_>>, at: usize) -> Parsed<Checked> {
        if self.version()?.is_some() {
            return Err(Fault::new(at, "an enum cannot have a `version`"));
        }
        if cases.is_empty() {
            return Err(Fault::new(at, "an enum needs a variant"));
        }
        let Some((tag, _)) = self.tag else {
            let message = "an enum needs `tag = byte`, `int`, `vint` or `name` after its variants";
            return Err(Fault::new(at, message));
        };
        check_cases(&cases, tag)?;
        let members: Vec<_> = cases.iter().map(|case| case.members.as_slice()).collect();
        let order = self.order.of_enum(&members)?;
        let variants = cases
            .into_iter()
            .map(|case| Variant::new(&case.name.name, case.number as i32, fields(case.members)));
        let body = Body::Enum { tag, variants: variants.collect() };
        Ok((self.java_class.unwrap_or_default().0, body, order))
    }
}

fn fields(members: Vec<Member>) -> Vec<Field> {
    members.into_iter().map(|member| member.field).collect()
}

fn check_bounds(member: &Member, version: Option<Version>) -> Parsed<()> {
    for bound in member.bounds() {
        let Some(Version { oldest, current, .. }) = version else {
            return Err(member.fault("has `since` or `until`, but the type has no `version`"));
        };
        if !(oldest..=current).contains(&bound) {
            let message = format_args!("names version {bound}, outside {oldest} to {current}");
            return Err(member.fault(message));
        }
    }
    match (member.field.since, member.field.until) {
        (Some(since), Some(until)) if since > until => {
            Err(member.fault("is in no version: `until` must be at least `since`"))
        }
        _ => Ok(()),
    }
}

fn check_cases(cases: &[Case<'_>], tag: Tag) -> Parsed<()> {
    let (min, max, mask) =
        if tag == Tag::Byte { (-128, 255, 0xff) } else { (i32::MIN.into(), i32::MAX.into(), -1) };
    let (mut names, mut numbers) = (HashSet::new(), HashSet::new());
    for Case { name, number, members } in cases {
        if !(min..=max).contains(number) {
            return Err(name.fault(format_args!("has the tag {number}, outside {min} to {max}")));
        }
        if !numbers.insert(number & mask) {
            return Err(name.fault("has the same tag as an earlier variant"));
        }
        if !names.insert(&name.name) {
            return Err(name.fault("is already the name of a variant"));
        }
        members.iter().try_for_each(|member| check_bounds(member, None))?;
    }
    Ok(())
}

fn class_name<'t>(lexer: &mut Lexer<'t>, what: &str) -> Parsed<Mention<'t>> {
    let class = lexer.name(what)?;
    if class.name.len() > MAX_CLASS_BYTES {
        return Err(class.fault(format_args!("is past the limit of {MAX_CLASS_BYTES} bytes")));
    }
    Ok(class)
}

fn java_class(lexer: &mut Lexer<'_>) -> Parsed<String> {
    lexer.expect('=')?;
    let class = class_name(lexer, "a class")?;
    if !is_class(&class.name, is_word_char) {
        return Err(class.fault("is not a Java class name: write identifiers joined by dots"));
    }
    Ok(class.name.into_owned())
}

/// Whether a type's own name can serve as its class. A Rust identifier may hold combining marks.
fn is_type_name(name: &str) -> bool {
    is_class(name, |c| is_word_char(c) || !(c.is_ascii() || c.is_control() || c.is_whitespace()))
}

fn is_class(name: &str, allows: fn(char) -> bool) -> bool {
    name.chars().all(allows)
        && name.split('.').all(|part| part.starts_with(|c: char| !c.is_numeric()))
}
