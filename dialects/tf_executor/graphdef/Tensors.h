//===- Tensors.h - Types, shapes and tensors as protos ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_TENSORS_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_TENSORS_H

#include "dialects/tf/ir/TFTypes.h"
#include "dialects/tf_executor/graphdef/Protobuf.h"
#include "utils/tensor/Tensor.h"

namespace mlir::tf_proto {

// Each function reports why it fails at `loc`.

FailureOr<Type> readType(Location loc, int dataType);
FailureOr<DataType> writeType(Location loc, Type elementType);

FailureOr<tf_type::ShapeAttr> readShape(Location loc,
                                        const TensorShapeProto &shape);
void writeShape(tf_type::ShapeAttr shape, TensorShapeProto &result);

/// The type of a tensor of values, even if `dataType` is a reference's.
FailureOr<TensorType> readTensorType(Location loc, int dataType,
                                     const TensorShapeProto &shape);

/// Fails for a shape that is not static or has too many elements to count.
FailureOr<RankedTensorType> readStaticType(Location loc, int dataType,
                                           const TensorShapeProto &shape);

/// A large result shares the memory of `tensor`, if `owner` keeps that alive.
FailureOr<ElementsAttr> readTensor(Location loc, const TensorProto &tensor,
                                   std::shared_ptr<const void> owner);
LogicalResult writeTensor(Location loc, ElementsAttr value,
                          TensorProto &result);

/// `bytes` in TensorFlow's memory layout as a constant of `type`, whose
/// elements are no strings. `owner` is as above; `name` is for a blob.
FailureOr<ElementsAttr> readContent(Location loc, RankedTensorType type,
                                    StringRef bytes,
                                    std::shared_ptr<const void> owner,
                                    StringRef name = {});

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_TENSORS_H
