//===- Protobuf.h - Reading protocol buffers --------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_PROTOBUF_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_PROTOBUF_H

#include "dialects/tf_executor/graphdef/Graph.pb.h"
#include "mlir/IR/Location.h"

namespace mlir::tf_proto {

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

/// Parses the binary `bytes` into `message`, and tells whether they were valid.
bool decode(StringRef bytes, google::protobuf::MessageLite &message);

/// Calls `visit` on the number and the bytes of each string or message field of
/// the binary `message`, and tells whether that was valid. This finds the few
/// parts of a large message that are worth parsing.
bool forEachField(StringRef message, function_ref<void(int, StringRef)> visit);

/// The last string or message field `number` of `message`; empty if it has
/// none.
StringRef getField(StringRef message, int number);

/// Parses the text format, reporting errors at their place in the file `path`.
/// With `anyType`, the contents of an `Any` may be spelled out as that type,
/// and fields that `message` does not declare are skipped.
LogicalResult parseText(StringRef text, StringAttr path,
                        google::protobuf::Message &message,
                        const google::protobuf::Descriptor *anyType = nullptr);

/// The value for `key` among the entries of a map, or null.
template <typename Entry>
auto *lookup(const Repeated<Entry> &entries, StringRef key) {
  auto reversed = llvm::reverse(entries);
  auto found = llvm::find_if(
      reversed, [&](const Entry &entry) { return key == entry.key(); });
  return found == reversed.end() ? nullptr : &found->value();
}

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_PROTOBUF_H
