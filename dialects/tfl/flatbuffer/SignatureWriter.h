//===- SignatureWriter.h - The ports of a function in a file ----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_SIGNATUREWRITER_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_SIGNATUREWRITER_H

#include "dialects/tfl/flatbuffer/SubgraphWriter.h"
#include "dialects/tfl/flatbuffer/TensorTable.h"

namespace mlir::TFL {

/// Names the tensors `inputs` and `outputs` of the function that is subgraph
/// `index`, writes its signatures, and restores the order that the ports had in
/// a file.
LogicalResult writeSignatures(ModelBuilder &model, size_t index,
                              TensorTable &tensors,
                              SmallVectorImpl<int32_t> &inputs,
                              SmallVectorImpl<int32_t> &outputs);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_SIGNATUREWRITER_H
