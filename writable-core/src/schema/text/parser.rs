//! Parses types. Until linking, a `DefinitionId` is an index into the parser's symbols.

use std::collections::HashMap;

use super::fault::{Fault, MAX_DEFINITIONS, MAX_DEPTH, Parsed};
use super::lexer::{Lexer, Mention, Token};
use super::words::{COUNTS, PRIMITIVES, SIMPLE_TYPES, TYPE_WORDS};
use crate::schema::model::{
    Count, Definition, DefinitionId, NullMark, Scalar, StringCodec, StringFormat, Type,
};

/// A name that stands for a type, or a struct or enum that has none.
pub(super) struct Symbol {
    pub(super) name: Option<String>,
    /// Where it is defined, or else first used.
    pub(super) at: usize,
    pub(super) definition: Option<Definition>,
}

pub(super) struct Parser<'t> {
    pub(super) lexer: Lexer<'t>,
    pub(super) symbols: Vec<Symbol>,
    pub(super) by_name: HashMap<String, DefinitionId>,
    /// Parses a struct or an enum.
    definition: fn(&mut Self) -> Parsed<Type>,
    depth: usize,
}

impl<'t> Parser<'t> {
    pub(super) fn new(lexer: Lexer<'t>, definition: fn(&mut Self) -> Parsed<Type>) -> Self {
        Self { lexer, symbols: Vec::new(), by_name: HashMap::new(), definition, depth: 0 }
    }

    pub(super) fn symbol(&mut self, name: Option<&str>, at: usize) -> Parsed<DefinitionId> {
        if let Some(id) = name.and_then(|name| self.by_name.get(name)) {
            return Ok(*id);
        }
        let id = DefinitionId(self.symbols.len());
        if id.0 == MAX_DEFINITIONS {
            let message =
                format_args!("the schema is past the limit of {MAX_DEFINITIONS} definitions");
            return Err(Fault::new(at, message));
        }
        self.by_name.extend(name.map(|name| (name.to_owned(), id)));
        self.symbols.push(Symbol { name: name.map(str::to_owned), at, definition: None });
        Ok(id)
    }

    pub(super) fn ty(&mut self) -> Parsed<Type> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::too_deep(self.lexer.at));
        }
        self.depth += 1;
        let ty = match self.lexer.token {
            Token::Word("struct" | "enum") => (self.definition)(self),
            Token::Word(word) if TYPE_WORDS.contains(&word) => self.generic(word),
            Token::Symbol('(') => self.types('(', ')').map(Type::Tuple),
            Token::Symbol('[') => self.array(),
            _ => self.simple(),
        };
        self.depth -= 1;
        ty
    }

    fn simple(&mut self) -> Parsed<Type> {
        let known = SIMPLE_TYPES.iter().find(|(word, _)| self.lexer.token == Token::Word(word));
        if let Some((_, ty)) = known {
            return self.lexer.advance().map(|()| ty.clone());
        }
        let Mention { name, at } = self.lexer.name("a type")?;
        if self.lexer.is('<') {
            return Err(unknown_type(&Mention { name, at }));
        }
        self.symbol(Some(&name), at).map(Type::Named)
    }

    fn types(&mut self, open: char, close: char) -> Parsed<Vec<Type>> {
        self.lexer.expect(open)?;
        let mut types = Vec::new();
        while !self.lexer.eat(close)? {
            types.push(self.ty()?);
            self.lexer.separator(close)?;
        }
        Ok(types)
    }

    fn array(&mut self) -> Parsed<Type> {
        self.lexer.advance()?;
        let item = self.boxed()?;
        self.lexer.expect(';')?;
        let length = self.lexer.number(0..=i32::MAX)? as usize;
        self.lexer.expect(']').map(|()| Type::Array { item, length })
    }

    fn boxed(&mut self) -> Parsed<Box<Type>> {
        self.ty().map(Box::new)
    }

    fn generic(&mut self, word: &str) -> Parsed<Type> {
        self.lexer.advance()?;
        let bare = !self.lexer.is('<');
        match word {
            "map_writable" | "sorted_map_writable" | "object_writable" => self.container(word),
            "opaque" => self.opaque(),
            "bytes" if bare => Ok(Type::Bytes(Count::I32)),
            "primitive_array" if bare => Ok(Type::PrimitiveArray(None)),
            "enum_set" if bare => Ok(Type::EnumSet(None)),
            _ => {
                self.lexer.expect('<')?;
                let ty = self.arguments(word)?;
                self.lexer.eat(',')?;
                self.lexer.expect('>').map(|()| ty)
            }
        }
    }

    /// What stands between the angle brackets after `word`.
    fn arguments(&mut self, word: &str) -> Parsed<Type> {
        match word {
            "bytes" => self.lexer.one_of(COUNTS).map(Type::Bytes),
            "primitive_array" => self.lexer.one_of(PRIMITIVES).map(Some).map(Type::PrimitiveArray),
            _ => {
                let at = self.lexer.at;
                let item = self.boxed()?;
                self.around(word, item, at)
            }
        }
    }

    /// The type that `word` makes of its first argument, which starts `at`.
    fn around(&mut self, word: &str, item: Box<Type>, at: usize) -> Parsed<Type> {
        Ok(match word {
            "list" => Type::List { item, count: self.count()? },
            "vlist" => Type::List { item, count: Count::VInt },
            "set" => Type::Set { item, count: self.count()? },
            "map" => {
                self.lexer.expect(',')?;
                Type::Map { key: item, value: self.boxed()?, count: self.count()? }
            }
            "nullable" => Type::Nullable { mark: self.null_mark(&item)?, item },
            "inverted_nullable" => Type::Nullable { item, mark: NullMark::Absent },
            "two_d_array" => Type::TwoDArray(item),
            "compressed" => Type::Compressed(item),
            "enum_set" => match *item {
                Type::Named(id) => Type::EnumSet(Some(id)),
                _ => return Err(Fault::new(at, "expected an enum")),
            },
            _ => java_lang(*item)
                .ok_or_else(|| Fault::new(at, "expected a number, `bool` or a string"))?,
        })
    }

    fn has_another_argument(&mut self) -> Parsed<bool> {
        Ok(self.lexer.eat(',')? && !self.lexer.is('>'))
    }

    fn count(&mut self) -> Parsed<Count> {
        if self.has_another_argument()? { self.lexer.one_of(COUNTS) } else { Ok(Count::I32) }
    }

    fn null_mark(&mut self, item: &Type) -> Parsed<NullMark> {
        if !self.has_another_argument()? {
            return Ok(NullMark::Present);
        }
        if self.lexer.token != Token::Word("-1") {
            return Err(self.lexer.expected("`-1` or `>`"));
        }
        if !starts_with_int_length(item) {
            let message = "-1 can mark a null only before a type that starts with an int length";
            return Err(Fault::new(self.lexer.at, message));
        }
        self.lexer.advance().map(|()| NullMark::MinusOne)
    }

    fn container(&mut self, word: &str) -> Parsed<Type> {
        let classes = if self.lexer.is('<') { self.types('<', '>')? } else { Vec::new() };
        Ok(match word {
            "object_writable" => Type::ObjectWritable { classes },
            _ => Type::MapWritable { sorted: word == "sorted_map_writable", classes },
        })
    }

    fn opaque(&mut self) -> Parsed<Type> {
        if !self.lexer.eat('<')? {
            return Ok(Type::Opaque(None));
        }
        let class = self.lexer.name("a class")?.name.into_owned();
        self.lexer.eat(',')?;
        self.lexer.expect('>').map(|()| Type::Opaque(Some(class)))
    }
}

fn java_lang(of: Type) -> Option<Type> {
    match of {
        Type::Scalar { scalar: Scalar::Null, .. } => None,
        Type::Scalar { scalar, .. } => Some(Type::Scalar { scalar, jdk: true }),
        Type::String(codec) => Some(Type::String(StringCodec { jdk: true, ..codec })),
        _ => None,
    }
}

fn starts_with_int_length(ty: &Type) -> bool {
    match ty {
        Type::String(codec) => codec.format == StringFormat::IntString,
        Type::Bytes(count)
        | Type::List { count, .. }
        | Type::Set { count, .. }
        | Type::Map { count, .. } => *count == Count::I32,
        Type::Array { item, length } => *length > 0 && starts_with_int_length(item),
        Type::GzipBytes | Type::GzipString | Type::EnumSet(_) | Type::Opaque(_) => true,
        _ => false,
    }
}

pub(super) fn unknown_type(name: &Mention<'_>) -> Fault {
    if let Some(meant) = super::words::meant_by(&name.name) {
        return name.fault(format_args!("is not a type: write {meant}"));
    }
    let words: Vec<_> = super::words::type_words().collect();
    name.fault(format_args!(
        "is not a type: expected a struct or enum of this schema, a Hadoop class that says what \
         it holds, or one of {}",
        words.join(", ")
    ))
}
