// The source of the bitcode in this folder, each made by
// `clang-N --target=TRIPLE -fdebug-compilation-dir=. -c -emit-llvm`. `no-triple.bc` is what
// `llvm-as-22` makes of `declare void @f()`.
struct Guard { ~Guard(); };
void step();

void work() {
  Guard guard;
  step();
}
