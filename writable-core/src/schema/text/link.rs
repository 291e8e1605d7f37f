//! Resolves names, and numbers the definitions in order of first mention, as the derive does.

use std::collections::{HashMap, HashSet};

use super::fault::{Fault, MAX_DEPTH, Parsed};
use super::lexer::Mention;
use super::parser::{Parser, Symbol, unknown_type};
use super::words::shown;
use super::{recursion, walk};
use crate::schema::Schema;
use crate::schema::model::{Body, Definition, DefinitionId, Type};

pub(super) fn link((mut root, parser): (Type, Parser<'_>)) -> Parsed<Schema> {
    let mut linker = Linker {
        linked: vec![None; parser.symbols.len()],
        symbols: parser.symbols,
        taken: parser.by_name,
        unnamed: 0,
        definitions: Vec::new(),
        places: Vec::new(),
    };
    linker.resolve(&mut root, 1, 0)?;
    if let Some(unused) = linker.symbols.iter().find(|symbol| symbol.definition.is_some()) {
        let message = "nothing uses this definition: the schema's own type must come first";
        return Err(Fault::new(unused.at, message));
    }
    let schema = Schema::from_parts(root, linker.definitions.into_iter().flatten().collect());
    recursion::check(&schema, &linker.places)?;
    check_containers(&schema, &linker.places).map(|()| schema)
}

struct Linker {
    /// Each gives up its definition when it is first mentioned.
    symbols: Vec<Symbol>,
    /// What each symbol has come to stand for.
    linked: Vec<Option<Type>>,
    taken: HashMap<String, DefinitionId>,
    /// The last number tried in a made-up name.
    unnamed: usize,
    /// `None` while the definition's own fields are being resolved.
    definitions: Vec<Option<Definition>>,
    /// Where the text has each definition.
    places: Vec<usize>,
}

impl Linker {
    fn resolve(&mut self, ty: &mut Type, depth: usize, at: usize) -> Parsed<()> {
        if depth > MAX_DEPTH {
            return Err(Fault::too_deep(at));
        }
        match ty {
            Type::Named(symbol) => *ty = self.meaning(*symbol, depth)?,
            Type::EnumSet(Some(symbol)) => match self.meaning(*symbol, depth)? {
                Type::Named(id) => *symbol = id,
                _ => return Err(Fault::new(self.symbols[symbol.0].at, "expected an enum")),
            },
            _ => {
                for child in walk::children_mut(ty) {
                    self.resolve(child, depth + 1, at)?;
                }
            }
        }
        Ok(())
    }

    fn meaning(&mut self, DefinitionId(index): DefinitionId, depth: usize) -> Parsed<Type> {
        if let Some(ty) = &self.linked[index] {
            return Ok(ty.clone());
        }
        let Symbol { name, at, definition } = &mut self.symbols[index];
        let (name, at) = (name.take(), *at);
        let Some(mut definition) = definition.take() else {
            let ty = hadoop_class(&Mention { name: name.unwrap_or_default().into(), at })?;
            return Ok(self.linked[index].insert(ty).clone());
        };
        definition.name = name.unwrap_or_else(|| self.made_up_name());
        if definition.java_class.is_empty() {
            definition.java_class.clone_from(&definition.name);
        }
        let id = DefinitionId(self.definitions.len());
        self.linked[index] = Some(Type::Named(id));
        self.definitions.push(None);
        self.places.push(at);
        for ty in walk::field_types_mut(&mut definition) {
            self.resolve(ty, depth + 1, at)?;
        }
        self.definitions[id.0] = Some(definition);
        Ok(Type::Named(id))
    }

    fn made_up_name(&mut self) -> String {
        loop {
            self.unnamed += 1;
            let name = match self.unnamed {
                1 => "Unnamed".to_owned(),
                number => format!("Unnamed{number}"),
            };
            if !self.taken.contains_key(&name) {
                return name;
            }
        }
    }
}

/// A self-describing class, with or without its package.
fn hadoop_class(class: &Mention<'_>) -> Parsed<Type> {
    let full = format!("org.apache.hadoop.io.{}", class.name);
    let found = Type::of_hadoop_class(&class.name).or_else(|| Type::of_hadoop_class(&full));
    found.ok_or_else(|| unknown_type(class))
}

/// Checks what Hadoop's containers say that they hold.
fn check_containers(schema: &Schema, places: &[usize]) -> Parsed<()> {
    let is_plain_enum = |definition: &Definition| {
        matches!(definition.body, Body::Enum { .. }) && walk::field_types(definition).count() == 0
    };
    let plain_enums: Vec<_> = schema.definitions().iter().map(is_plain_enum).collect();
    let mut pending = vec![(schema.root(), 0)];
    for (definition, &at) in schema.definitions().iter().zip(places) {
        pending.extend(walk::field_types(definition).map(|ty| (ty, at)));
    }
    while let Some((ty, at)) = pending.pop() {
        match ty {
            Type::EnumSet(Some(id)) if !plain_enums[id.0] => {
                let name = shown(&schema[*id].name);
                let message =
                    format_args!("`enum_set` needs an enum with no fields, unlike {name}");
                return Err(Fault::new(places[id.0], message));
            }
            Type::MapWritable { classes, .. } | Type::ObjectWritable { classes } => {
                check_classes(schema, classes).map_err(|message| Fault::new(at, message))?;
            }
            _ => {}
        }
        pending.extend(walk::children(ty).into_iter().map(|child| (child, at)));
    }
    Ok(())
}

fn check_classes(schema: &Schema, classes: &[Type]) -> Result<(), String> {
    let mut seen = HashSet::new();
    for ty in classes {
        let class = schema.class_of(ty).ok_or("a container lists a type that has no Java class")?;
        if !seen.insert(class) {
            return Err(format!("a container lists the class {} twice", shown(class)));
        }
    }
    Ok(())
}
