//===- Carriers.h - The TOSA types that carry tfl's values ------*- C++ -*-===//
//
// Within a function, a quantized tensor is carried as its stored integers, and
// a complex one as floats with a last dimension of 2.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_CARRIERS_H
#define SLUICE_PASSES_TFL_TO_TOSA_CARRIERS_H

#include "dialects/tfl/ir/Builders.h"

namespace mlir::TFL {

/// TOSA computes with signless integers. An unsigned value of 8 or 16 bits is
/// carried as the signed one that is smaller by this offset, which keeps order.
int64_t getUnsignedOffset(Type type);

/// The element type that carries the elements of `type` within a function.
Type getCarrierType(Type type);

/// The same for a whole tensor.
Type getCarrierTensorType(Type type);

/// The type of a value of type `type` in a signature.
Type getExternalType(Type type);

/// The carriers of the elements of `value`, if it is a constant of numbers.
std::optional<Tensor> getCarriedConstant(Value value);

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TFL_TO_TOSA_CARRIERS_H
