//===- Npy.h - NumPy's file format ------------------------------*- C++ -*-===//
//
// NumPy has no bfloat16: it is stored as two opaque bytes, as ml_dtypes does.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_NPY_H
#define SLUICE_UTILS_TENSOR_NPY_H

#include "utils/tensor/Tensor.h"

namespace mlir::sluice {

/// Maps a .npy file. Errors are reported at the file, in `context`, which also
/// keeps the characters of strings. `isMapped` tells whether the elements are
/// the file's own bytes, and not a rearranged copy.
FailureOr<Tensor> readNpy(StringRef path, MLIRContext *context,
                          bool *isMapped = nullptr);

/// Strings are written as bytes of one length.
void writeNpy(const Tensor &tensor, raw_ostream &os);

} // namespace mlir::sluice

#endif // SLUICE_UTILS_TENSOR_NPY_H
