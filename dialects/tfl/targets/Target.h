//===- Target.h - Descriptions of hardware ----------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_TARGETS_TARGET_H
#define SLUICE_DIALECTS_TFL_TARGETS_TARGET_H

#include "dialects/tfl/ir/TFLOps.h"
#include "mlir/IR/PatternMatch.h"

#include <map>

namespace mlir::TFL {

constexpr StringLiteral kDeviceAttr = "tac.device";
constexpr StringLiteral kInferenceTypeAttr = "tac.inference_type";
constexpr StringLiteral kInterfaceAttr = "tac.interface_name";
constexpr StringLiteral kCostAttr = "tac.cost";
constexpr StringLiteral kCpu = "CPU", kFloat = "FLOAT";

/// A kind of hardware that runs ops.
class Target {
public:
  virtual ~Target() = default;

  /// Whether this target can run `op` as it is.
  virtual bool supports(Operation *op) const = 0;

  /// In units of one float operation on the CPU.
  virtual double getCost(Operation *op) const = 0;

  /// Adds the rewrites into forms that this target supports or runs faster.
  virtual void populateRewrites(RewritePatternSet &patterns) const {}

  /// Applies those within `root`.
  LogicalResult rewrite(Operation *root) const;
};

/// The targets by name. A plugin adds its own when it is loaded.
std::map<std::string, std::unique_ptr<Target>, std::less<>> &getTargets();

/// Null, after an error at `loc`, if there is none of that name.
const Target *findTarget(StringRef name, Location loc);

/// "FLOAT", "QUANTIZED_INT8", "QUANTIZED_UINT8" or "HYBRID".
StringRef getInferenceType(Operation *op);

/// Whether `op` computes, unlike a constant or a terminator.
bool needsTarget(Operation *op);

/// Annotates an op, a subgraph or its call with where and how it runs.
void setTarget(Operation *op, StringRef device, StringRef inferenceType);

/// The string attribute `name` of `op`, or else nothing.
StringRef getAnnotation(Operation *op, StringRef name);

/// The rewrites of the built-in targets.
void populateGpuRewrites(RewritePatternSet &patterns);
void populateNnapiRewrites(RewritePatternSet &patterns);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_TARGETS_TARGET_H
