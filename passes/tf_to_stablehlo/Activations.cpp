//===- Activations.cpp - Lowers activations and their gradients -----------===//

#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::stablehlo;

static Expr softplus(Expr x) {
  Expr excess = apply<Log1pOp>(apply<ExpOp>(-apply<AbsOp>(x)));
  return apply<MaxOp>(x, 0) + excess;
}

/// `positive` where `x` is above zero, and else `other`.
static Expr bySign(Expr x, Expr positive, Operand other) {
  return select(x > 0.0, positive, other);
}

Results stablehlo::applyFusedOps(Source &op, Expr x) {
  auto names = op->getAttrOfType<ArrayAttr>("fused_ops");
  if (!names)
    return x;
  Exprs operands = op.getOperands();
  ArrayRef<Expr> rest = ArrayRef(operands).drop_front(2);
  auto spread = [&](Expr vector) {
    return broadcast(vector, getSizes(x),
                     TF::getChannelAxis(op.getOperation(), x.getRank()));
  };
  for (StringRef name : names.getAsValueRange<StringAttr>()) {
    size_t count = llvm::StringSwitch<size_t>(name)
                       .Case("FusedBatchNorm", 4)
                       .Cases({"Add", "BiasAdd"}, 1)
                       .Default(0);
    if (rest.size() < count)
      return op.refuse("it lacks the operands of " + name);
    if (name == "FusedBatchNorm") {
      Expr scale = rest[0], offset = rest[1], mean = rest[2],
           variance = rest[3];
      scale = scale * apply<RsqrtOp>(variance + op.getFloat("epsilon", 1e-4));
      x = x - spread(mean);
      x = x * spread(scale);
      x = x + spread(offset);
    } else if (count == 1) {
      x = x +
          (name == "Add" ? broadcast(rest[0], getSizes(x)) : spread(rest[0]));
    } else if (name == "LeakyRelu") {
      x = bySign(x, x, x * op.getFloat("leakyrelu_alpha", 0.2));
    } else if (llvm::is_contained({"Elu", "Relu", "Relu6", "Sigmoid", "Tanh"},
                                  name)) {
      x = op.builder.wrap(
          op.builder.emit(("tf." + name).str(), x.getType(), {x}, {})
              ->getResult(0));
    } else {
      return op.refuse("it fuses " + name);
    }
    rest = rest.drop_front(count);
  }
  return x;
}

void stablehlo::addActivationLowerings(Lowerings &lowerings) {
  lowerings.add({"Elu"}, lowerByFormula([](Expr x) {
                  return bySign(x, x, apply<Expm1Op>(x));
                }));
  lowerings.add({"Softplus"}, lowerByFormula(softplus));
  lowerings.add({"Softsign"}, lowerByFormula([](Expr x) {
                  return x / (apply<AbsOp>(x) + 1.0);
                }));

  lowerings.add({"Relu"}, [](Source &op) { return apply<MaxOp>(op[0], 0); });
  lowerings.add({"Relu6"}, [](Source &op) {
    return apply<MinOp>(apply<MaxOp>(op[0], 0), 6);
  });
  lowerings.add({"LeakyRelu", "LeakyReluGrad"}, [](Source &op) {
    return bySign(op.getOperands().back(), op[0],
                  op[0] * op.getFloat("alpha", 0.2));
  });
  lowerings.add({"ReluGrad"},
                [](Source &op) { return bySign(op[1], op[0], 0); });
  lowerings.add({"Relu6Grad"}, [](Source &op) {
    Expr passed = bySign(op[1], op[0], 0);
    return select(op[1] < 6.0, passed, 0);
  });
  lowerings.add({"EluGrad"}, [](Source &op) {
    return bySign(op[1], op[0], op[0] * (op[1] + 1.0));
  });
  lowerings.add({"SoftplusGrad"},
                [](Source &op) { return op[0] * apply<LogisticOp>(op[1]); });
  lowerings.add({"SigmoidGrad"},
                [](Source &op) { return op[1] * (op[0] * (1.0 - op[0])); });
  lowerings.add({"ReciprocalGrad"}, [](Source &op) {
    Expr y = conjugate(op[0]);
    return -(op[1] * (y * y));
  });
}
