//===- Decomposition.td - Updates of variables as formulas -*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_DECOMPOSITION_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_DECOMPOSITION_TD

include "dialects/tf/ir/PatternBase.td"

// Reads the variable $0, whose elements are like those of $1.
def Read : NativeCodeCall<"readVariable($_builder, $_loc, $0, $1)">;
def Select : NativeCodeCall<"SelectV2Op::create($_builder, $_loc, Value($2).getType(), $0, $1, $2)">;
def Zero : NativeCodeCall<"createScalar($_builder, $_loc, $0, 0)">;
def One : NativeCodeCall<"createScalar($_builder, $_loc, $0, 1)">;

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

class Update<Op update, Op arithmetic> : Pat<
  (update $var, $value),
  (TF_AssignVariableOp $var, (arithmetic (Read $var, $value), $value), TF_False)>;
def DecomposeAssignAdd : Update<TF_AssignAddVariableOp, TF_AddV2Op>;
def DecomposeAssignSub : Update<TF_AssignSubVariableOp, TF_SubOp>;

//===----------------------------------------------------------------------===//
// Gradient descent and momentum
//===----------------------------------------------------------------------===//

def DecomposeGradientDescent : Pat<
  (TF_ResourceApplyGradientDescentOp $var, $lr, $grad, $_),
  (TF_AssignVariableOp $var, (TF_SubOp (Read $var, $lr), (TF_MulOp $grad, $lr)), TF_False)>;

class Momentum<ConstantAttr nesterov, dag step> : Pattern<
  (TF_ResourceApplyMomentumOp $var, $accum, $lr, $grad, $momentum, $_, nesterov),
  [(TF_AddV2Op:$velocity (TF_MulOp (Read $accum, $grad), $momentum), $grad),
   (TF_AssignVariableOp $accum, $velocity, TF_False),
   step,
   (TF_AssignVariableOp $var, (TF_SubOp (Read $var, $grad), $step), TF_False)]>;
def DecomposeMomentum : Momentum<TF_False, (TF_MulOp:$step $velocity, $lr)>;
def DecomposeNesterovMomentum : Momentum<TF_True,
  (TF_AddV2Op:$step (TF_MulOp $grad, $lr), (TF_MulOp $velocity, (TF_MulOp $momentum, $lr)))>;

class KerasMomentum<ConstantAttr nesterov, list<dag> update> : Pattern<
  (TF_ResourceApplyKerasMomentumOp $var, $accum, $lr, $grad, $momentum, $_, nesterov),
  [(TF_SubOp:$velocity (TF_MulOp (Read $accum, $grad), $momentum), (TF_MulOp:$push $grad, $lr)),
   (TF_AssignVariableOp $accum, $velocity, TF_False)] # update>;
def DecomposeKerasMomentum : KerasMomentum<TF_False,
  [(TF_AssignVariableOp $var, (TF_AddV2Op (Read $var, $grad), $velocity), TF_False)]>;
def DecomposeKerasNesterovMomentum : KerasMomentum<TF_True,
  [(TF_SubOp:$step (TF_MulOp $velocity, $momentum), $push),
   (TF_AssignVariableOp $var, (TF_AddV2Op (Read $var, $grad), $step), TF_False)]>;

//===----------------------------------------------------------------------===//
// Adaptive rates
//===----------------------------------------------------------------------===//

// `root` is what the step is divided by, given the sum of squares.
class Adagrad<dag source, dag squares, dag root, list<dag> save> : Pattern<
  source,
  [squares,
   (TF_DivOp:$step (TF_MulOp $lr, $grad), root),
   (TF_AssignVariableOp $var, (TF_SubOp (Read $var, $grad), $step), TF_False)] # save>;
multiclass Adagrads<dag updating, dag frozen, dag root> {
  def "" : Adagrad<updating, (TF_AddV2Op:$squares (Read $accum, $grad), (TF_MulOp $grad, $grad)),
                   root, [(TF_AssignVariableOp $accum, $squares, TF_False)]>;
  def Frozen : Adagrad<frozen, (Read:$squares $accum, $grad), root, []>;
}
defm DecomposeAdagrad : Adagrads<
  (TF_ResourceApplyAdagradOp $var, $accum, $lr, $grad, $_, TF_True),
  (TF_ResourceApplyAdagradOp $var, $accum, $lr, $grad, $_, TF_False),
  (TF_SqrtOp $squares)>;
defm DecomposeAdagradV2 : Adagrads<
  (TF_ResourceApplyAdagradV2Op $var, $accum, $lr, $epsilon, $grad, $_, TF_True),
  (TF_ResourceApplyAdagradV2Op $var, $accum, $lr, $epsilon, $grad, $_, TF_False),
  (TF_AddV2Op (TF_SqrtOp $squares), $epsilon)>;

def DecomposeProximalAdagrad : Pattern<
  (TF_ResourceApplyProximalAdagradOp $var, $accum, $lr, $l1, $l2, $grad, $_),
  [(One:$one $grad), (Zero:$zero $grad),
   (TF_AddV2Op:$squares (Read $accum, $grad), (TF_SquareOp $grad)),
   (TF_MulOp:$rate $lr, (TF_RsqrtOp $squares)),
   (TF_SubOp:$moved (Read $var, $grad), (TF_MulOp $grad, $rate)),
   (TF_MulOp:$shrunk (TF_SignOp $moved),
       (TF_MaximumOp (TF_SubOp (TF_AbsOp $moved), (TF_MulOp $rate, $l1)), $zero)),
   (TF_AssignVariableOp $var,
       (TF_DivOp (Select (TF_GreaterOp $l1, $zero), $shrunk, $moved),
                 (TF_AddOp $one, (TF_MulOp $rate, $l2))), TF_False),
   (TF_AssignVariableOp $accum, $squares, TF_False)],
  [(TF_IsFloat $grad)]>;

class Adam<ConstantAttr nesterov, dag direction> : Pattern<
  (TF_ResourceApplyAdamOp $var, $m, $v, $beta1Power, $beta2Power, $lr, $beta1, $beta2,
                          $epsilon, $grad, $_, nesterov),
  [(One:$one $grad),
   (TF_MulOp:$rate $lr, (TF_DivOp (TF_SqrtOp (TF_SubOp $one, $beta2Power)),
                                  (TF_SubOp $one, $beta1Power))),
   (TF_AddV2Op:$mean (TF_MulOp $beta1, (Read $m, $grad)),
                     (TF_MulOp (TF_SubOp $one, $beta1), $grad)),
   (TF_AddV2Op:$squares (TF_MulOp $beta2, (Read $v, $grad)),
                        (TF_MulOp (TF_SubOp $one, $beta2), (TF_SquareOp $grad))),
   (TF_DivOp:$step direction, (TF_AddV2Op (TF_SqrtOp $squares), $epsilon)),
   (TF_AssignVariableOp $var, (TF_SubOp (Read $var, $grad), $step), TF_False),
   (TF_AssignVariableOp $m, $mean, TF_False),
   (TF_AssignVariableOp $v, $squares, TF_False)]>;
def DecomposeAdam : Adam<TF_False, (TF_MulOp $rate, $mean)>;
def DecomposeNesterovAdam : Adam<TF_True,
  (TF_MulOp $rate, (TF_AddV2Op (TF_MulOp $mean, $beta1), (TF_MulOp (TF_SubOp $one, $beta1), $grad)))>;

// `averages` updates the running averages, from which `variance` follows.
class RMSProp<dag source, list<dag> averages, dag variance> : Pattern<
  source,
  [(One:$one $grad)] # averages #
  [(TF_AddV2Op:$step (TF_MulOp $momentum, (Read $mom, $grad)),
       (TF_DivOp (TF_MulOp $lr, $grad), (TF_SqrtOp variance))),
   (TF_AssignVariableOp $mom, $step, TF_False),
   (TF_AssignVariableOp $var, (TF_SubOp (Read $var, $grad), $step), TF_False)]>;
def DecomposeRMSProp : RMSProp<
  (TF_ResourceApplyRMSPropOp $var, $ms, $mom, $lr, $rho, $momentum, $epsilon, $grad, $_),
  [(TF_AddV2Op:$squares (TF_MulOp (Read $ms, $grad), $rho),
                        (TF_MulOp (TF_SquareOp $grad), (TF_SubOp $one, $rho))),
   (TF_AssignVariableOp $ms, $squares, TF_False)],
  (TF_AddV2Op $squares, $epsilon)>;
def DecomposeCenteredRMSProp : RMSProp<
  (TF_ResourceApplyCenteredRMSPropOp $var, $mg, $ms, $mom, $lr, $rho, $momentum, $epsilon, $grad, $_),
  [(TF_AddV2Op:$squares (TF_MulOp (TF_MulOp $grad, $grad), (TF_SubOp $one, $rho)),
                        (TF_MulOp (Read $ms, $grad), $rho)),
   (TF_AssignVariableOp $ms, $squares, TF_False),
   (TF_AddV2Op:$mean (TF_MulOp $grad, (TF_SubOp $one, $rho)), (TF_MulOp (Read $mg, $grad), $rho)),
   (TF_AssignVariableOp $mg, $mean, TF_False)],
  (TF_AddV2Op (TF_SubOp $squares, (TF_SquareOp $mean)), $epsilon)>;

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_DECOMPOSITION_TD
