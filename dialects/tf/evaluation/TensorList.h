//===- TensorList.h - The value of a tensor list ----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EVALUATION_TENSORLIST_H
#define SLUICE_DIALECTS_TF_EVALUATION_TENSORLIST_H

#include "dialects/tf/evaluation/Support.h"

#include <array>

namespace mlir::TF::evaluation {

/// A list of tensors, some of which may be unset. Copies share a tree, so that
/// a loop that changes a copy in each step takes linear time.
class TensorList : public Handle {
public:
  static constexpr StringLiteral kDescription = "a tensor list";
  StringRef getDescription() const override { return kDescription; }
  SmallVector<Tensor> getContents() const override;

  int64_t size() const { return length; }
  /// Elements that are added are unset.
  LogicalResult resize(Evaluation &e, int64_t newSize);
  /// Fails if `index` is out of range, or `tensor` has the wrong shape.
  LogicalResult set(Evaluation &e, int64_t index, const Tensor &tensor);
  /// Sets the elements at `indices` to the rows of `tensor`, and grows to fit.
  LogicalResult scatter(Evaluation &e, ArrayRef<int64_t> indices,
                        const Tensor &tensor);
  /// Appends `tensor`, cut into parts with these numbers of rows.
  LogicalResult appendParts(Evaluation &e, const Tensor &tensor,
                            ArrayRef<int64_t> lengths);

  /// The elements at `indices`. Those that are unset read as zeros, whose shape
  /// `hint`, `elementShape` and the other elements must tell.
  FailureOr<SmallVector<Tensor>> get(Evaluation &e, ArrayRef<int64_t> indices,
                                     DType dtype, const Shape &hint) const;
  /// Those elements along a new first dimension.
  MaybeTensor stack(Evaluation &e, ArrayRef<int64_t> indices, DType dtype,
                    const Shape &hint) const;
  /// Sets two results: all elements joined along their first dimension, and the
  /// sizes of that dimension.
  LogicalResult concatenate(Evaluation &e, DType dtype,
                            const Shape &hint) const;

  Shape elementShape = Shape::unranked();

private:
  static constexpr int kBitsPerLevel = 4, kLevels = 8;
  struct Node {
    /// Nodes, or at the last level tensors.
    std::array<std::shared_ptr<const void>, 1 << kBitsPerLevel> children;
  };

  const Tensor *lookup(int64_t index) const;
  void store(int64_t index, std::shared_ptr<const Tensor> tensor);

  std::shared_ptr<const void> root;
  int64_t length = 0;
};

/// 0, 1, ..., count - 1.
inline Dims getFirstIndices(int64_t count) {
  return llvm::to_vector<6>(llvm::seq<int64_t>(count));
}

} // namespace mlir::TF::evaluation

#endif // SLUICE_DIALECTS_TF_EVALUATION_TENSORLIST_H
