//===- TensorReader.h - Reading types and constants -------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORREADER_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORREADER_H

#include "dialects/tfl/flatbuffer/Schema.h"
#include "mlir/IR/Builders.h"

namespace mlir::TFL {

/// The type of `tensor`, whose buffer holds `data`.
FailureOr<TensorType> readTensorType(Location loc, const schema::Tensor &tensor,
                                     StringRef data);

/// The constant op for `tensor`. `data` lives as long as `owner`.
FailureOr<Value> readConstant(OpBuilder &builder, Location loc,
                              const schema::Tensor &tensor, TensorType type,
                              StringRef data,
                              const std::shared_ptr<const void> &owner);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORREADER_H
