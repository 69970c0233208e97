//===- PatternBase.td - What DRR patterns on tf ops share --*- tablegen -*-===//
//
// The C++ file that includes the generated patterns must include Builders.h.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_PATTERNBASE_TD
#define SLUICE_DIALECTS_TF_IR_PATTERNBASE_TD

include "dialects/tf/ir/TFOps.td"
include "mlir/IR/PatternBase.td"

//===----------------------------------------------------------------------===//
// Constraints
//===----------------------------------------------------------------------===//

class TF_ElementsAre<string types, string what>
    : Constraint<CPred<"::llvm::isa<" # types # ">(::mlir::getElementTypeOrSelf($0))">,
                 "has " # what # " elements">;

def TF_IsFloat : TF_ElementsAre<"::mlir::FloatType", "floating-point">;
def TF_IsInteger : TF_ElementsAre<"::mlir::IntegerType", "integer">;
def TF_IsReal : TF_ElementsAre<"::mlir::FloatType, ::mlir::IntegerType", "real">;
def TF_IsComplex : TF_ElementsAre<"::mlir::ComplexType", "complex">;
def TF_IsInexact : TF_ElementsAre<"::mlir::FloatType, ::mlir::ComplexType", "inexact">;
def TF_IsNumber
    : TF_ElementsAre<"::mlir::FloatType, ::mlir::IntegerType, ::mlir::ComplexType", "numeric">;

class TF_ShapeTest<string test, string what>
    : Constraint<CPred<"::mlir::sluice::Shape::of($0)." # test>, what>;

def TF_IsStatic : TF_ShapeTest<"isStatic()", "has a static shape">;
def TF_HasOneElement : TF_ShapeTest<"getNumElements() == 1", "has one element">;
class TF_HasRank<int rank> : TF_ShapeTest<"getRank() == " # rank, "has rank " # rank>;
def TF_HaveSameType : Constraint<CPred<"$0.getType() == $1.getType()">, "have the same type">;

class TF_IsSplatOf<int number>
    : Constraint<CPred<"::mlir::sluice::getSplatNumber($0) == " # number>, "is a splat of " # number>;
def TF_BroadcastsInto
    : Constraint<CPred<"::mlir::TF::broadcastsInto($0, $1)">, "does not enlarge the other operand">;

//===----------------------------------------------------------------------===//
// Builders
//===----------------------------------------------------------------------===//

class TF_Build<string call>
    : NativeCodeCall<"::mlir::TF::InferringBuilder($_builder, $_loc)." # call>;

class TF_I32<int value> : TF_Build<"i32(" # value # ")">;
// A scalar with the element type of the argument.
class TF_ScalarLike<string value> : TF_Build<"scalarLike($0, " # value # ")">;

def TF_IsEqual : TF_Build<"equal($0, $1)">;
def TF_Select : TF_Build<"select($0, $1, $2)">;
// An op without attributes, of the first argument's element type.
class TF_Infer<string op, string args> : TF_Build<"create<::mlir::TF::" # op # ">(" # args # ")">;

defvar TF_False = ConstBoolAttrFalse;
defvar TF_True = ConstBoolAttrTrue;

#endif // SLUICE_DIALECTS_TF_IR_PATTERNBASE_TD
