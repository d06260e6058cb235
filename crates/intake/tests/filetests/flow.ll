declare i32 @get()
declare i32 @__CxxFrameHandler3(...)

define i32 @dominance(i1 %c) {
entry:
  %early = add i32 %late, 1
;~ error «%late»: `%late` is used before it is defined
;~   help: move the definition up
  %late = add i32 %late, 1
;~ related: defined here
;~ related: defined here
;~ error «%late»: `%late` is computed from itself
;~   help: a value is set only once: use a new name, and a `phi` to carry it round a loop
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
;~ related: defined here
  br label %join
join:
  ret i32 %x
;~ error «%x»: `%join` can be reached without passing the definition of `%x`
;~   help: define it in a block that every path to here passes, or merge values with a `phi`
}

define i32 @phis(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %missing = phi i32 [ 1, %then ]
;~ error: this `phi` has no value for an edge from `%entry`
;~   help: add `[ VALUE, %entry ]`
  %extra = phi i32 [ 1, %then ], [ 2, %entry ], [ 3, %join ]
;~ error «%join»: `%join` does not branch to `%join`
;~   help: a `phi` has one entry for each edge into its block, and no other
  %sum = add i32 %missing, %extra
  %low = phi i32 [ 1, %then ], [ 2, %entry ]
;~ error: a `phi` must come before all else in its block
;~   help: move it up to just below the label
  br label %entry
;~ error «%entry»: nothing may branch to `%entry`, as it is the entry block
;~   help: put a new block above it that holds only `br label %entry`
}

define i32 @result_in_the_handler() personality ptr @__CxxFrameHandler3 {
entry:
  %r = invoke i32 @get() to label %done unwind label %dispatch
;~ related: defined here
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
done:
  ret i32 %r
;~ error «%r»: `%done` can be reached without the `invoke` of `%r` returning
;~   help: its result exists only on the way to its normal label; use a `phi` where paths meet
}

define i32 @use_lists(i32 %n) {
  %sum = add i32 %n, %n
  ret i32 %sum
  uselistorder i32 %n, { 1, 0 }
;~ warning «uselistorder»: `uselistorder` is ignored here, but it can change how LLVM numbers the states
;~   help: remove these lines, and LLVM will number as trylevel does
}

define void @sound() {
  ret void
}
