; opt-22: refuses, where we take these for the words of a newer LLVM
@variable = global i32 0, no_rewriting

declare newfangledcc shiny(3) i32 @step(i32 glossy(a: b)) calm #0

define i32 @sound(i32 %n) {
  %sum = add nsx neverwrap i32 %n, 1
  ret i32 %sum
}

attributes #0 = { denormal_fpenv(ieee) nooutline }
