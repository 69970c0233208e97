//===- Ports.h - The types of the inputs and outputs of a model -*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_PORTS_H
#define SLUICE_DIALECTS_TFL_QUANTIZATION_PORTS_H

#include "dialects/tfl/ir/TFLOps.h"

namespace mlir::TFL {

/// The type that a port gets if the ops behind it have the type `inner`; null
/// if it stays a float.
using PortType = function_ref<quant::QuantizedType(quant::QuantizedType inner)>;

/// Retypes the float arguments that are only quantized, and the results that
/// are dequantized. With `needsOneUse`, a result that ops use too stays a
/// float.
void retypePorts(func::FuncOp function, PortType getInput, PortType getOutput,
                 bool needsOneUse);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_PORTS_H
