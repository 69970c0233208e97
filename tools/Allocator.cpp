//===- Allocator.cpp - Sets up the heap of each tool ----------------------===//

#include <mimalloc.h>

/// Page faults take a third of a conversion unless the heap is made of huge
/// pages. The environment variable MIMALLOC_LARGE_OS_PAGES has the last word.
static void preferHugePages() {
  mi_option_set_enabled_default(mi_option_large_os_pages, true);
}

// LLVM's libraries start the heap in their constructors; only this runs before.
[[gnu::section(".preinit_array"), gnu::used]] static constexpr auto kFirstCall =
    preferHugePages;
