%Pair = type { i32, i32 }
%Hidden = type opaque
%Loop = type { i32, %Loop }
;~ error «%Loop»: `%Loop` contains itself
;~   help: make the field a `ptr`
@pair = global %Pair { i32 1, i8 2 }
;~ error: member 1 of `%Pair` is `i32`, not `i8`
;~   help: members count from 0
@tenth = global float 0.1
;~ error: no `float` has exactly this value
;~   help: write the nearest one by its bits: `0x3FB99999A0000000`
@a = alias i32, ptr @b
;~ error: this alias leads round in a circle
;~   help: aim it at a definition
@b = alias i32, ptr @a

declare void @step(i32)
;~ related: declared here
;~ related: declared here
declare i32 @printf(ptr, ...)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define i32 @operands(i32 %n, i64 %wide, ptr %p, double %d) {
;~ related: defined here
;~ related: defined here
entry:
  %a = add i32 %wide, 1
;~ error «%wide»: `%wide` has the type `i64`, but is used as `i32`
;~   help: write `i64` here, or convert it first: `trunc i64 %wide to i32`
  %b = add i32 %p, 1
;~ error «%p»: `%p` has the type `ptr`, but is used as `i32`
;~   help: for the value at that address, use `load i32, ptr %p`
  %c = add double %d, %d
;~ error «%d»: `add` needs an integer here, not `double`
;~   help: `add`, `sdiv` and their kin take integers; `fadd`, `fdiv` and theirs take floats
  %e = trunc i32 %n to i64
;~ error: `trunc` cannot turn `i32` into `i64`
;~   help: use `zext`
  %f = getelementptr %Pair, ptr %p, i32 0, i32 2
;~ error: `%Pair` has no such member
;~   help: pick a field by an `i32` constant below 2
  %g = load %Hidden, ptr %p
;~ error: `%Hidden` has no size
;~   help: it is `opaque`: give it fields, or use a `ptr` to it
  %h = select i1 true, i32 1, i64 2
;~ error: the types in this `select` disagree: `i32` and `i64`
;~   help: use `i32` for both
  store ptr %p, i32 %n
;~ error «%n»: `store` needs a pointer here, not `i32`
;~   help: the value comes first: `store i32 1, ptr %p`
  store i32 @pair, ptr %p
;~ error: the name of a global cannot have the type `i32`
;~   help: `@name` is an address, so its type is `ptr`; `load` gives the value there
  call i32 (ptr, ...) @printf(i32 %n)
;~ error: argument 1 must be `ptr`, not `i32`
;~   help: the call has the type `i32 (ptr, ...)`
  call void @llvm.memset.p0.i32(ptr %p, i8 0)
;~ error: this is not how `@llvm.memset.p0.i32` is called
;~   help: it takes a pointer, an integer, an integer, a constant, and returns nothing
  br i32 %n, label %one, label %two
;~ error «%n»: `br` needs an `i1` here, not `i32`
;~   help: compare it first: `icmp ne i32 %n, 0`
one:
  switch i32 %n, label %two [ i32 1, label %one
;~ error: this `switch` has two cases for 1
;~   help: give each case a number of its own
                              i32 1, label %two ]
two:
  ret void
;~ error: this returns `void` from a function that returns `i32`
;~   help: write `ret i32 VALUE`, or change the type after `define`
}

define void @tail(i32 %n) {
  musttail call void @step(i32 %n)
;~ error: a `musttail` call must be followed by a `ret` of its result
;~   help: move the `ret` up, or write `tail`
  call void @step(i32 %n)
  ret void
}

define void @disagrees_with_its_callee() {
  call void @step(i32 1, i32 2)
;~ warning: the number of arguments is 2 here, but `@step` is declared with 1
;~   help: make the two agree
  call void @step(i64 1)
;~ warning: `@step` is called as `void (i64)`, but declared as `void (i32)`
;~   help: make the two agree
  ret void
}

define void @sound() {
  ret void
}
