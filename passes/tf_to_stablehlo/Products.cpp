//===- Products.cpp - Lowers products and Fourier transforms --------------===//

#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Results lowerEinsum(Source &op) {
  Exprs operands = op.getOperands();
  FailureOr<EinsumEquation> equation = EinsumEquation::parse(
      std::nullopt, op.getString("equation"),
      llvm::map_to_vector(operands, std::mem_fn(&Expr::getRank)));
  if (failed(equation))
    return op.refuse("its equation is not valid");
  return einsum(*equation, operands);
}

static Results lowerMatMul(Source &op) {
  Type element = op.getType().getElementType();
  auto prepare = [&](Expr x, StringRef adjoint) {
    return convert(op.getFlag(adjoint) ? conjugate(x) : x, element);
  };
  Expr lhs = prepare(op[0], "adj_x"), rhs = prepare(op[1], "adj_y");
  bool flipsLhs = op.getFlag("transpose_a") || op.getFlag("adj_x");
  bool flipsRhs = op.getFlag("transpose_b") || op.getFlag("adj_y");
  // One matrix on the right is shared by all batches without being repeated.
  Dims batchAxes;
  if (rhs.getRank() > 2) {
    Sizes left = getSizes(lhs), right = getSizes(rhs);
    Sizes batch = broadcastSizes(ArrayRef(left).drop_back(2),
                                 ArrayRef(right).drop_back(2));
    auto repeat = [&](Expr x, ArrayRef<Size> own) {
      Sizes sizes = batch;
      llvm::append_range(sizes, own.take_back(2));
      return broadcast(x, sizes);
    };
    lhs = repeat(lhs, left);
    rhs = repeat(rhs, right);
    batchAxes = llvm::to_vector<6>(llvm::seq<int64_t>(batch.size()));
  }
  auto numbers = DotDimensionNumbersAttr::get(
      op->getContext(), batchAxes, batchAxes,
      lhs.getRank() - (flipsLhs ? 2 : 1), rhs.getRank() - (flipsRhs ? 1 : 2));
  return applyFusedOps(op, dot(lhs, rhs, numbers));
}

/// The Fourier transforms, over as many axes as the op's name says.
static Results lowerFourier(Source &op) {
  StringRef name = op.getName();
  size_t rank = name.consume_back("3D") ? 3 : name.consume_back("2D") ? 2 : 1;
  FftType kind = *symbolizeFftType(name);
  Expr x = op[0];
  Dims lengths = getDims(op->getNumOperands() > 1
                             ? op.getElements(1, rank)
                             : Sizes(ArrayRef(getSizes(x)).take_back(rank)));
  if (lengths.size() != rank || size_t(x.getRank()) < rank ||
      !llvm::all_of(lengths, [](int64_t length) { return length > 0; }))
    return op.refuse("its lengths must be positive compile-time constants");
  // The signal is cut to its lengths.
  Sizes sizes = getSizes(x);
  llvm::copy(lengths, sizes.end() - rank);
  if (kind == FftType::IRFFT)
    sizes.back() = lengths.back() / 2 + 1;
  return op.builder.emit<FftOp>(
      op.getType(), {slice(x, Sizes(sizes.size(), 0), sizes)},
      {op.builder.getNamedAttr("fft_type",
                               FftTypeAttr::get(x.getContext(), kind)),
       op.builder.ints("fft_length", lengths)});
}

void stablehlo::addProductLowerings(Lowerings &lowerings) {
  lowerings.add({"Einsum", "XlaEinsum"}, lowerEinsum);
  lowerings.add({"MatMul", "BatchMatMul", "BatchMatMulV2", "BatchMatMulV3",
                 "_FusedMatMul"},
                lowerMatMul);
  lowerings.add({"FFT", "FFT2D", "FFT3D", "IFFT", "IFFT2D", "IFFT3D", "RFFT",
                 "RFFT2D", "RFFT3D", "IRFFT", "IRFFT2D", "IRFFT3D"},
                lowerFourier);
}
