//===- Rewrites.h - What the conversions from tf share ----------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_TFL_REWRITES_H
#define SLUICE_PASSES_TF_TO_TFL_REWRITES_H

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tfl/ir/Emitter.h"

namespace mlir::TFL {

/// On the module: whether tfl ops can do all that its variables are used for.
inline constexpr StringLiteral kLegalizeVariablesAttr =
    "tfl._legalize_tfl_variables";

/// Whether `op` is in the tf dialect, but none of TensorFlow's own.
bool isUnknownOp(Operation *op);

/// The attribute `name` of the tf op `op`, or else its default; null if it has
/// neither.
Attribute getTFAttr(Operation *op, StringRef name);
bool getTFFlag(Operation *op, StringRef name);
int64_t getTFInt(Operation *op, StringRef name);
StringRef getTFString(Operation *op, StringRef name);

/// Collects the patterns of `--tfl-legalize-tf`. Each builds tfl ops, which are
/// taken back if the runtime has no kernel for one of them.
class Legalizations {
public:
  using Build = std::function<Replacement(Operation *, Emitter &)>;

  Legalizations(RewritePatternSet &patterns, bool needsKernels)
      : patterns(patterns), needsKernels(needsKernels) {}

  /// `names` are those of tf ops without the dialect, separated by spaces.
  /// `kernel` is the tfl op, also without it, that does their work. None is
  /// named for those that become common arithmetic, layers and data movement.
  void add(StringRef names, Build build, StringRef kernel = {});
  /// The `kernel` that was given for the tf op `name`.
  StringRef getKernel(StringRef name) const { return kernels.lookup(name); }

private:
  RewritePatternSet &patterns;
  bool needsKernels;
  llvm::StringMap<StringRef> kernels;
};

/// Ops with one counterpart that takes the same operands.
void addDirectLegalizations(Legalizations &legalizations);
/// Convolutions, pooling, products and recurrent layers.
void addLayerLegalizations(Legalizations &legalizations);
/// The convolutions and pooling among those.
void addWindowLegalizations(Legalizations &legalizations);
/// Ops that take several tfl ops, or whose operands become attributes.
void addCompoundLegalizations(Legalizations &legalizations);
/// The scatters into a tensor among those.
void addScatterLegalizations(Legalizations &legalizations);

/// Converts `tf.Conv2D` or `tf.DepthwiseConv2dNative` with NHWC data. The
/// filter is rearranged by tf ops.
Replacement convertConvolution(Operation *op, Emitter &emit);

/// Converts a fake quantization with a constant range to a pair, or drops it if
/// its pair follows.
Replacement convertFakeQuant(Operation *op, Emitter &emit);

/// The patterns of `--tfl-prepare-tf`. The first drops tf ops that only pass
/// values on, and expands some others.
void populateExpansionPatterns(RewritePatternSet &patterns);
void populateDilatedConvPatterns(RewritePatternSet &patterns);
void populateStridedSlicePatterns(RewritePatternSet &patterns);
void populateXlaPatterns(RewritePatternSet &patterns);
void populateFakeQuantPatterns(RewritePatternSet &patterns, bool useNumBits);

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TF_TO_TFL_REWRITES_H
