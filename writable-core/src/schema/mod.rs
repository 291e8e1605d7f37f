//! Types described as data.

pub(crate) mod builder;
mod compatible;
pub(crate) mod model;
pub(crate) mod text;

use std::ops::Index;
use std::sync::Arc;

use crate::traits::Writable;
use builder::SchemaBuilder;
use model::{Definition, DefinitionId, Type};

/// A type described as data: its class, fields, encodings, order, groups and hash.
///
/// Cloning it is cheap. `Display` and `FromStr` give and take its text form, which files store:
///
/// ```
/// use writable_core::{Schema, Writable, wire::VLong};
///
/// #[derive(Writable)]
/// struct Visit {
///     #[writable(with = VLong)]
///     user: i64,
///     tags: Vec<String>,
/// }
///
/// let text = "v1 struct Visit { user: vlong, tags: list<text> }";
/// assert_eq!(Schema::of::<Visit>().to_string(), text);
/// assert_eq!(text.parse::<Schema>()?, Schema::of::<Visit>());
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema(Arc<Parts>);

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    root: Type,
    definitions: Vec<Definition>,
}

impl Schema {
    /// The schema of `T`. Whatever is written by hand in it is opaque: only its class is known.
    pub fn of<T: Writable + ?Sized>() -> Self {
        Self::of_encoded::<T, _>()
    }

    pub(crate) fn of_encoded<T: Writable<E> + ?Sized, E>() -> Self {
        let mut builder = SchemaBuilder::default();
        let root = T::describe(&mut builder);
        Self::from_parts(root, builder.finish())
    }

    /// The schema of one of Hadoop's self-describing classes, given its full name.
    ///
    /// `ArrayWritable`, `GenericWritable` and the like do not say what they hold, so they have none.
    ///
    /// ```
    /// use writable_core::Schema;
    ///
    /// assert_eq!(Schema::for_class("org.apache.hadoop.io.Text"), Some(Schema::of::<String>()));
    /// assert_eq!(Schema::for_class("org.apache.hadoop.io.ArrayWritable"), None);
    /// ```
    pub fn for_class(class: &str) -> Option<Self> {
        Type::of_hadoop_class(class).map(|root| Self::from_parts(root, Vec::new()))
    }

    /// The Java class that has these bytes, if the schema names or implies one.
    pub fn java_class(&self) -> Option<&str> {
        self.class_of(self.root())
    }

    #[doc(hidden)]
    pub fn from_parts(root: Type, definitions: Vec<Definition>) -> Self {
        Self(Arc::new(Parts { root, definitions }))
    }

    #[doc(hidden)]
    pub fn root(&self) -> &Type {
        &self.0.root
    }

    /// Every struct and enum, in order of first mention.
    #[doc(hidden)]
    pub fn definitions(&self) -> &[Definition] {
        &self.0.definitions
    }

    /// Whether `wanted` is true of the type, or of any inside it.
    #[doc(hidden)]
    pub fn contains(&self, wanted: impl Fn(&Type) -> bool) -> bool {
        let fields = self.definitions().iter().flat_map(text::walk::field_types);
        let mut pending: Vec<_> = fields.chain([self.root()]).collect();
        while let Some(ty) = pending.pop() {
            if wanted(ty) {
                return true;
            }
            pending.extend(text::walk::children(ty));
        }
        false
    }

    /// The same under another class, if it is a struct or an enum.
    #[doc(hidden)]
    pub fn with_java_class(&self, class: &str) -> Self {
        let mut definitions = self.definitions().to_vec();
        if let Type::Named(id) = self.root() {
            class.clone_into(&mut definitions[id.0].java_class);
        }
        Self::from_parts(self.root().clone(), definitions)
    }

    /// The same bytes, with no order in any struct or enum.
    #[doc(hidden)]
    pub fn without_order(&self) -> Self {
        let mut definitions = self.definitions().to_vec();
        definitions.iter_mut().for_each(|definition| definition.order = None);
        Self::from_parts(self.root().clone(), definitions)
    }

    #[doc(hidden)]
    pub fn class_of<'a>(&'a self, of: &'a Type) -> Option<&'a str> {
        match of {
            Type::Named(id) => Some(&self[*id].java_class),
            Type::Opaque(class) => class.as_deref(),
            Type::Scalar { scalar, .. } => scalar.java_class(),
            Type::String(codec) => codec.format.java_class(),
            other => other.hadoop_class(),
        }
    }
}

#[doc(hidden)]
impl Index<DefinitionId> for Schema {
    type Output = Definition;

    fn index(&self, id: DefinitionId) -> &Definition {
        &self.0.definitions[id.0]
    }
}
