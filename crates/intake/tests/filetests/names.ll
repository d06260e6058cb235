declare void @step(i32)
;~ related: first met here
declare void @step(i32)
;~ error «@step»: `@step` is defined or declared twice
;~   help: remove or rename one of them; what is defined needs no `declare`
%T = type { i32 }
;~ related «%T»: first defined here
%T = type { i32 }
;~ error «%T»: the type `%T` is defined twice
;~   help: remove or rename one of them

define i32 @undefined(i32 %count) {
entry:
  %x = add i32 %cuont, %other
;~ error «%cuont»: this function has no value called `%cuont`
;~   help: did you mean `%count`?
;~ error «%other»: this function has no value called `%other`
;~   help: define it with `%other = ...`, or make it a parameter
  br i1 true, label %finsh, label %elsewhere
;~ error «%finsh»: this function has no block called `%finsh`
;~   help: did you mean `%finish`?
;~ error «%elsewhere»: this function has no block called `%elsewhere`
;~   help: start a block with the line `elsewhere:`
finish:
  ret i32 %x
}

define i32 @repeated(i32 %x) {
;~ related «%x»: first defined here
  %0 = add i32 %x, 1
;~ error «%0»: `%0` is defined twice
;~   help: a parameter, block or result without a name takes a number too; the next free one is 1
;~ related «%0»: first defined here
  %x = add i32 1, 1
;~ error «%x»: `%x` is defined twice
;~   help: a value is set only once, so give this one a new name
  %5 = add i32 1, 1
  %3 = add i32 1, 1
;~ error «%3»: numbers must rise, so this must be 6 or more
;~   help: or give it a name, such as `%x`
  br label %a
a:
;~ related: first defined here
;~ related: a block here
  br label %a
a:
;~ error: `%a` is defined twice
;~   help: rename one of them
  ret i32 %a
;~ error «%a»: `%a` names a block, so it cannot also name a value
;~   help: blocks and values share their names, so rename one of them
}

define void @no_terminator() {
entry:
  call void @step(i32 1)
;~ error: the block `%entry` ends without a terminator
;~   help: control never falls through a label; to go on there, add `br label %next`
next:
  call void @step(i32 2)
;~ error: the block `%next` ends without a terminator
;~   help: end it with `ret`, `br` or `unreachable`; a pad's code ends with `catchret` or `cleanupret`
}

define void @misspelt_callee() {
  call void @stpe(i32 1)
;~ error «@stpe»: nothing declares `@stpe`
;~   help: did you mean `@step`? If not, declare it
  ret void
}

define void @sound() {
  ret void
}

define void @block_then_value() {
  br label %x
;~ related «%x»: a block here
next:
  %x = add i32 1, 1
;~ error «%x»: `%x` names a block, so it cannot also name a value
;~   help: blocks and values share their names, so rename one of them
  ret void
}
