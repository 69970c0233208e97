//===- OpFunction.h - A function attached to ops ----------------*- C++ -*-===//
//
// The shape and evaluation interfaces are external models that only hold
// function pointers. So attaching one instantiates no class for the op, needs
// no change to its definition, and works for an unregistered op too.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_INTERFACES_OPFUNCTION_H
#define SLUICE_DIALECTS_INTERFACES_OPFUNCTION_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::sluice::detail {

/// A function `Result(OpTy, Context &)`, where OpTy is `Operation *`, an op
/// class or an op interface.
template <typename Result, typename Context>
class OpFunction {
public:
  OpFunction() = default;

  template <typename OpTy>
  OpFunction(Result (*typed)(OpTy, Context &))
      : function(reinterpret_cast<Erased>(typed)), thunk(call<OpTy>) {}

  explicit operator bool() const { return function; }
  Result operator()(Operation *op, Context &context) const {
    return thunk(function, op, context);
  }

private:
  using Erased = void (*)();

  template <typename OpTy>
  static Result call(Erased function, Operation *op, Context &context) {
    auto *typed = reinterpret_cast<Result (*)(OpTy, Context &)>(function);
    if constexpr (std::is_same_v<OpTy, Operation *>)
      return typed(op, context);
    else
      return typed(cast<OpTy>(op), context);
  }

  Erased function = nullptr;
  Result (*thunk)(Erased, Operation *, Context &) = nullptr;
};

/// The traits of an op interface whose concept is the struct `Functions`.
template <typename Functions>
struct FunctionInterfaceTraits {
  using Concept = Functions;
  template <typename OpTy>
  struct Model;
  template <typename OpTy>
  struct FallbackModel;
  template <typename ModelTy, typename OpTy>
  struct ExternalModel;
};

/// The functions of the op `name` for `InterfaceTy`, which this attaches.
template <typename InterfaceTy>
typename InterfaceTy::Concept &getOrAttach(OperationName name) {
  struct Model : InterfaceTy::Concept {
    using Interface [[maybe_unused]] = InterfaceTy;
  };
  if (!name.hasInterface<InterfaceTy>())
    name.attachInterface<Model>();
  return *name.getInterface<InterfaceTy>();
}

/// The names of `Ops`, or of the op that `Fn` takes if there are none.
template <typename Fn, typename... Ops>
constexpr auto getOpNames() {
  if constexpr (sizeof...(Ops) == 0)
    return getOpNames<Fn,
                      typename llvm::function_traits<Fn>::template arg_t<0>>();
  else
    return std::array<StringRef, sizeof...(Ops)>{Ops::getOperationName()...};
}

} // namespace mlir::sluice::detail

#endif // SLUICE_DIALECTS_INTERFACES_OPFUNCTION_H
