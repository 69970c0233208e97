//===- XlaAttributes.cpp - Decoding the serialized attributes of XLA's ops ===//

#include "dialects/tf/ir/XlaAttributes.h"

#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::sluice;

std::optional<Convolution> TF::parseXlaConvolutionLayouts(StringRef bytes) {
  return std::nullopt;
}

std::optional<TF::XlaGatherDimensions>
TF::parseXlaGatherDimensions(StringRef bytes) {
  return std::nullopt;
}

func::FuncOp TF::parseHostFunction(_XlaHostComputeMlirOp op,
                                   OwningOpRef<ModuleOp> &module) {
  if (op.getHostMlirModule().empty())
    return nullptr;
  module = parseSourceString<ModuleOp>(op.getHostMlirModule(), op.getContext(),
                                       "host_mlir_module");
  return module ? module->lookupSymbol<func::FuncOp>("host_func") : nullptr;
}
