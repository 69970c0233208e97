//===- TensorTable.h - The tensors of a subgraph being written --*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORTABLE_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORTABLE_H

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/flatbuffer/BufferPool.h"
#include "dialects/tfl/flatbuffer/TensorWriter.h"

namespace mlir::TFL {

/// Numbers the tensors of one subgraph, and knows which value is in which.
class TensorTable {
public:
  explicit TensorTable(BufferPool &buffers) : buffers(buffers) {}

  TensorRecord &operator[](int32_t tensor) { return tensors[tensor]; }

  /// Adds a tensor that holds no value of the IR. It is named after `loc`.
  int32_t add(TensorType type, Location loc, StringRef fallbackName);
  /// Adds the tensor of a result or an argument.
  FailureOr<int32_t> define(Value value);
  /// The tensor of `value`, or kNoTensor for an absent operand. Constants, also
  /// those from outside a region, become tensors when first used.
  FailureOr<int32_t> get(Value value, bool isState = false);

  /// Makes `value` another name of `tensor`.
  void alias(Value value, int32_t tensor) { tensorsByValue[value] = tensor; }
  /// Drops a value that is about to be destroyed.
  void forget(Value value) { tensorsByValue.erase(value); }
  /// Gives the tensor of the operand of `op` its range.
  LogicalResult recordStatistics(quantfork::StatisticsOp op);

  FailureOr<SmallVector<Offset<schema::Tensor>>>
  write(FlatBufferBuilder &builder) const;

private:
  FailureOr<int32_t> addConstant(Operation *op, bool isState);

  BufferPool &buffers;
  DenseMap<Value, int32_t> tensorsByValue;
  std::vector<TensorRecord> tensors;
  SmallVector<Location> locations;
  llvm::StringMap<unsigned> nameCounts;
};

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORTABLE_H
