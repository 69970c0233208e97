//===- Checkpoint.h - Reads the tensors of a checkpoint ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_READER_CHECKPOINT_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_READER_CHECKPOINT_H

#include "dialects/tf_saved_model/reader/SavedModel.pb.h"
#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/Location.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tf_saved_model {

/// An index and its data files, which are mapped when a tensor needs them.
class Checkpoint {
public:
  /// Reads `prefix.index`. This and all later errors are reported at `loc`.
  static FailureOr<Checkpoint> open(Location loc, StringRef prefix);

  /// The tensor `key`, once its checksum is verified. A large one is a blob
  /// over the mapped file. `slice` is empty, or as in `tf.RestoreV2`: the
  /// sizes, and then "START,LENGTH" or "-" for each, such as "10 4 0,5:-".
  FailureOr<ElementsAttr> read(StringRef key, StringRef slice = {});

private:
  Checkpoint(Location loc, StringRef prefix) : loc(loc), prefix(prefix) {}

  /// The bytes of a tensor, and what keeps them mapped.
  struct Data {
    StringRef bytes;
    std::shared_ptr<llvm::MemoryBuffer> file;
  };

  LogicalResult readIndex();
  FailureOr<tf_proto::BundleEntryProto> findEntry(StringRef indexKey,
                                                  StringRef key);
  FailureOr<Data> getData(const tf_proto::BundleEntryProto &entry,
                          StringRef key);
  FailureOr<ElementsAttr> readWhole(const tf_proto::BundleEntryProto &entry,
                                    StringRef key);
  FailureOr<ElementsAttr> readSlices(const tf_proto::BundleEntryProto &entry,
                                     StringRef key, StringRef slice);
  InFlightDiagnostic reportCorrupt(StringRef key);

  Location loc;
  std::string prefix;
  int numShards = 0;
  llvm::StringMap<std::string> entries;
  DenseMap<int, std::shared_ptr<llvm::MemoryBuffer>> shards;
};

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_READER_CHECKPOINT_H
