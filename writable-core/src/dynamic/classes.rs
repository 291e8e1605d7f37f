//! Hadoop's classes whose name says all about their bytes.

use crate::schema::Schema;
use crate::schema::model::{Count, Scalar, StringCodec, StringFormat, Type};

/// The most used come first.
pub(super) fn self_describing() -> impl Iterator<Item = Type> {
    use Scalar::{Bool, F32, F64, I8, I16, I32, I64, Null, VInt, VLong};
    let string = |format| Type::String(StringCodec { format, jdk: false });
    let scalars = [I32, I64, F32, F64, Bool, Null, I8, I16, VInt, VLong];
    let others = [
        Type::Bytes(Count::I32),
        Type::MapWritable { sorted: false, classes: Vec::new() },
        Type::MapWritable { sorted: true, classes: Vec::new() },
        Type::Md5Hash,
        string(StringFormat::LegacyUtf8),
        Type::PrimitiveArray(None),
        Type::ObjectWritable { classes: Vec::new() },
        Type::EnumSet(None),
    ];
    let scalars = scalars.map(|scalar| Type::Scalar { scalar, jdk: false });
    [string(StringFormat::Text)].into_iter().chain(scalars).chain(others)
}

impl Schema {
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
        let root = self_describing().find(|known| known.hadoop_class() == Some(class))?;
        Some(Self::from_parts(root, Vec::new()))
    }
}
