//===- TFLOpBase.td - What the tfl ops are built from ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_TFLOPBASE_TD
#define SLUICE_DIALECTS_TFL_IR_TFLOPBASE_TD

include "dialects/tfl/ir/TFLOpInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//===----------------------------------------------------------------------===//
// Operands and results
//===----------------------------------------------------------------------===//

// The element types that the runtime has kernels for, as an expression over the
// sets in OpSpec.h. The verifier accepts any.
class TFL_RuntimeTypes<string set> { string runtimeTypes = set; }

class TFL_TensorOf<string set>
    : Type<AnyTensor.predicate, "tensor of " # set, "::mlir::TensorType">,
      TFL_RuntimeTypes<set>;
class TFL_OptionalOf<string set>
    : Type<Or<[AnyTensor.predicate, NoneType.predicate]>,
           "tensor of " # set # ", or none">,
      TFL_RuntimeTypes<set>;
class TFL_VariadicOf<string set>
    : Variadic<TFL_TensorOf<set>>, TFL_RuntimeTypes<set>;

def TFL_AnyTensor : TFL_TensorOf<"Any">;
def TFL_AnyTensors : TFL_VariadicOf<"Any">;
def TFL_AnyValues : Variadic<TFL_OptionalOf<"Any">>, TFL_RuntimeTypes<"Any">;
def TFL_BoolTensor : TFL_TensorOf<"I1">;
def TFL_F32Tensor : TFL_TensorOf<"F32">;
def TFL_I32Tensor : TFL_TensorOf<"I32">;
def TFL_IndexTensor : TFL_TensorOf<"I32 | I64">;
def TFL_ResourceTensor : TFL_TensorOf<"Resource">;

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

// A check is part of the verifier when it is listed among an op's traits, and
// of the runtime verification when it is listed in `runtimeChecks`. Whatever is
// unknown or absent passes.
class TFL_Check<string text, string call>
    : PredOpTrait<text, CPred<"::mlir::TFL::checks::" # call>> {
  string condition = "checks::" # !subst("$_op", "op", call);
}

class TFL_RankIn<int n, int low, int high, string text> : TFL_Check<
    "operand " # n # " has " # text,
    "rankIn($_op, " # n # ", " # low # ", " # high # ")">;
class TFL_Rank<int n, int rank> : TFL_RankIn<n, rank, rank, "rank " # rank>;
class TFL_MaxRank<int n, int rank>
    : TFL_RankIn<n, 0, rank, "a rank of at most " # rank>;
class TFL_MinRank<int n, int rank>
    : TFL_RankIn<n, rank, 0x7FFFFFFF, "a rank of at least " # rank>;
class TFL_RankBetween<int n, int low, int high>
    : TFL_RankIn<n, low, high, "a rank from " # low # " to " # high>;
class TFL_Ranks<list<int> operands, int rank> {
  list<TFL_Check> all = !foreach(n, operands, TFL_Rank<n, rank>);
}
class TFL_Dim<int n, int dim, int size> : TFL_Check<
    "dimension " # dim # " of operand " # n # " is " # size,
    "dimIn($_op, " # n # ", " # dim # ", " # size # ", " # size # ")">;
class TFL_MaxDim<int n, int dim, int size> : TFL_Check<
    "dimension " # dim # " of operand " # n # " is at most " # size,
    "dimIn($_op, " # n # ", " # dim # ", 0, " # size # ")">;
class TFL_SameDim<int n, int dim, int m, int otherDim> : TFL_Check<
    "dimension " # dim # " of operand " # n # " equals dimension " # otherDim #
        " of operand " # m,
    "sameDim($_op, " # !interleave([n, dim, m, otherDim], ", ") # ")">;
class TFL_OnePerDim<int n, int m> : TFL_Check<
    "operand " # n # " has one entry per dimension of operand " # m,
    "onePerDim($_op, " # n # ", " # m # ")">;
class TFL_SameElements<int n, int m> : TFL_Check<
    "operands " # n # " and " # m # " have the same element type",
    "sameElements($_op, " # n # ", " # m # ")">;
class TFL_ResultElements<int n> : TFL_Check<
    "the result has the element type of operand " # n,
    "resultElements($_op, " # n # ")">;
def TFL_AllSameElements : TFL_Check<
    "all operands have the element type of the result",
    "allSameElements($_op)">;
class TFL_BroadcastRank<int rank> : TFL_Check<
    "the operands have one shape, or broadcast to a rank of at most " # rank,
    "broadcastsWithin($_op, " # rank # ")">;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

class TFL_Trait<string name> : NativeOpTrait<name> {
  let cppNamespace = TFL_Dialect.cppNamespace;
}
def TFL_Pointwise : TFL_Trait<"Pointwise">;
def TFL_SameScales : TFL_Trait<"SameScales">;

class TFL_Op<string mnemonic, string text, list<Trait> traits = []>
    : Op<TFL_Dialect, mnemonic, traits> {
  let summary = text;
}

class TFL_TypeSets<dag values> {
  list<int> tensors = !filter(i, !range(!size(values)),
      !isa<TFL_RuntimeTypes>(!getdagarg<Constraint>(values, i)));
  list<string> sets = !foreach(
      type, !foreach(i, tensors, !getdagarg<TFL_RuntimeTypes>(values, i)),
      type.runtimeTypes);
  string text = !if(!empty(sets), "Any", !interleave(sets, ", "));
}

// The operator's name in the schema is the mnemonic in capitals.
class TFL_BuiltinOp<string mnemonic, string text, list<Trait> traits = []>
    : TFL_Op<mnemonic, text, traits # [TFL_BuiltinOpInterface]> {
  string builtin = !toupper(mnemonic);
  // The schema's table of options. Its fields are named like the attributes.
  string options = "";
  // The operands that the runtime updates in place.
  list<int> stateOperands = [];
  list<TFL_Check> runtimeChecks = [];

  let extraClassDeclaration = "static const OpSpec &getSpec();";
  let extraClassDefinition = [{
    const OpSpec &$cppClass::getSpec() {
      using namespace type_sets;
      static constexpr TypeSet operands[] = {}] #
          TFL_TypeSets<arguments>.text # [{};
      static constexpr TypeSet results[] = {}] #
          TFL_TypeSets<results>.text # [{};
      static constexpr OpSpec spec = {"}] # builtin # "\", \"" # options #
          "\", operands, results, " #
          !foldl(0, stateOperands, mask, n, !or(mask, !shl(1, n))) # [{,
          [](::mlir::Operation &op) -> const char * {}] #
          !interleave(!foreach(check, runtimeChecks,
              "if (!" # check.condition # ") return \"" # check.summary #
              "\";"), "\n") # [{
            return nullptr;
          }};
      return spec;
    }
  }];
}

class TFL_PureOp<string mnemonic, string text, list<Trait> traits = []>
    : TFL_BuiltinOp<mnemonic, text, traits # [Pure]>;

#endif // SLUICE_DIALECTS_TFL_IR_TFLOPBASE_TD
