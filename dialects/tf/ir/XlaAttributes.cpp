//===- XlaAttributes.cpp - Decoding the serialized attributes of XLA's ops ===//

#include "dialects/tf/ir/XlaAttributes.h"

#include "dialects/tf/ir/XlaData.pb.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::sluice;

static Dims toDims(const google::protobuf::RepeatedField<int64_t> &field) {
  return Dims(field.begin(), field.end());
}

/// Whether `layout` names each of `rank` axes once.
static bool isPermutation(const Layout &layout, int64_t rank) {
  Dims axes = layout.spatial;
  axes.append({layout.batch, layout.feature});
  llvm::sort(axes);
  return llvm::equal(axes, llvm::seq(rank));
}

std::optional<Convolution> TF::parseXlaConvolutionLayouts(StringRef bytes) {
  xla_proto::ConvolutionDimensionNumbers dims;
  if (!dims.ParseFromArray(bytes.data(), bytes.size()))
    return std::nullopt;
  Convolution conv;
  conv.input = {dims.input_batch_dimension(), dims.input_feature_dimension(),
                toDims(dims.input_spatial_dimensions())};
  conv.filter = {dims.kernel_output_feature_dimension(),
                 dims.kernel_input_feature_dimension(),
                 toDims(dims.kernel_spatial_dimensions())};
  conv.output = {dims.output_batch_dimension(), dims.output_feature_dimension(),
                 toDims(dims.output_spatial_dimensions())};
  for (const Layout *layout : {&conv.input, &conv.filter, &conv.output})
    if (!isPermutation(*layout, conv.input.getRank()))
      return std::nullopt;
  return conv;
}

std::optional<TF::XlaGatherDimensions>
TF::parseXlaGatherDimensions(StringRef bytes) {
  xla_proto::GatherDimensionNumbers dims;
  if (!dims.ParseFromArray(bytes.data(), bytes.size()))
    return std::nullopt;
  Dims dropped = toDims(dims.collapsed_slice_dims());
  llvm::append_range(dropped, dims.operand_batching_dims());
  return XlaGatherDimensions{toDims(dims.offset_dims()), dropped,
                             toDims(dims.start_index_map()),
                             dims.index_vector_dim()};
}

func::FuncOp TF::parseHostFunction(_XlaHostComputeMlirOp op,
                                   OwningOpRef<ModuleOp> &module) {
  if (op.getHostMlirModule().empty())
    return nullptr;
  module = parseSourceString<ModuleOp>(op.getHostMlirModule(), op.getContext(),
                                       "host_mlir_module");
  return module ? module->lookupSymbol<func::FuncOp>("host_func") : nullptr;
}
