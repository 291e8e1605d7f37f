package writable.bridge;

/** A serialized key and value, on their way to Rust without being decoded. */
final class RawRecord {
  final RecordType keyType;
  final RecordType valueType;
  byte[] key;
  int keyLength;
  byte[] value;
  int valueLength;

  RawRecord(RecordType keyType, RecordType valueType) {
    this.keyType = keyType;
    this.valueType = valueType;
  }

  void set(byte[] key, int keyLength, byte[] value, int valueLength) {
    this.key = key;
    this.keyLength = keyLength;
    this.value = value;
    this.valueLength = valueLength;
  }
}
