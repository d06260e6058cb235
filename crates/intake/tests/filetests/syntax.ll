declare void @step(i32)

define i32 @several_at_once(i32 %n, ptr %p) {
;~ related: defined here
entry:
  %a = add int %n, 1
;~ error «int»: `int` is a type of C, not of IR
;~   help: write `i32`
  store 1, ptr %p
;~ error «1»: expected a type, found `1`
;~   help: it is written like `store i32 1, ptr %p`
  call void @step(%n)
;~ error «%n»: `%n` needs its type in front of it
;~   help: write `i32 %n`
  %b = laod i32, ptr %p
;~ error «laod»: `laod` is not an instruction
;~   help: did you mean `load`?
  %c = add i32 %a, i32 %b
;~ error «i32»: expected a value, found `i32`
;~   help: it is written like `%r = add i32 %a, 1`
  %d = 5
;~ error «5»: expected an instruction, found `5`
;~   help: there is no plain assignment; write the value itself where it is needed
  // a comment
;~ error «/»: expected an instruction, found `/`
;~   help: comments start with `;`
  %e = call void @step(i32 %d)
;~ error «%e»: this `call` has no result to name
;~   help: remove `%e =`
  %f = add i32 %n,
;~ error «,»: expected a value such as `%x` after this
;~   help: it is written like `%r = add i32 %a, 1`
  %g = add i64 %n, %f
;~ error «%n»: `%n` has the type `i32`, but is used as `i64`
;~   help: write `i32` here, or convert it first: `zext i32 %n to i64`
  store ptr 0, ptr %p
;~ error «0»: `0` is not a value of type `ptr`
;~   help: a pointer is `null`, a name, or `inttoptr (i32 16 to ptr)`
  return %c
;~ error «return»: `return` is not an instruction
;~   help: write `ret`
}

define void @labels() {
  br next
;~ error «next»: expected a type, found `next`
;~   help: it is written like `br i1 %c, label %yes, label %no` or `br label %next`
%next:
;~ error «:»: expected `=`, found `:`
;~   help: a label is written without its `%`: `next:`
  invoke void @step(i32 1) to label %done
;~ error «%done»: expected `unwind` after this
;~   help: it is written like `invoke void @f(i32 1) to label %next unwind label %pad`
done:
  ret
;~ error: expected a type after this
;~   help: it is written like `ret i32 0` or `ret void`
}

define void @no_parameters(void) {
;~ error «void»: nothing can be passed with this type
;~   help: for no parameters, write `()`
  ret void
}

define void @unclosed() {
;~ error: this function has no closing `}`
;~   help: add one after its last block
  ret void

define void @sound() {
  ret void
}

call void @step(i32 1)
;~ error «call»: expected a definition or a declaration, found `call`
;~   help: put it between `define void @f() {` and `}`
defne void @typo()
@string = constant [3 x i8] c"abc\00"
;~ error: this string has 4 bytes, but its type is `[3 x i8]`
;~   help: write `[4 x i8]`; `\00` counts as one
@missing = global i32
;~ error «i32»: expected a value after this
;~   help: it is written like `@g = global i32 0` or `@g = external global i32`
