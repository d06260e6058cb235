; Every `blockaddress` has a label, even if no jump leads to its block or the block has no code.
@labels = global [2 x ptr] [ptr blockaddress(@f, %passed), ptr blockaddress(@f, %dead)]

define ptr @f() {
  br label %passed
passed:
  br label %own
own:
  ret ptr blockaddress(@f, %own)
dead:
  indirectbr ptr poison, [label %passed, label %dead]
}

define i32 @main() {
  %own = call ptr @f()
  %passed = load ptr, ptr @labels
  %dead = load ptr, ptr getelementptr (ptr, ptr @labels, i32 1)
  %a = icmp eq ptr %own, null
  %b = icmp eq ptr %passed, null
  %c = icmp eq ptr %dead, null
  %ab = or i1 %a, %b
  %any = or i1 %ab, %c
  %status = zext i1 %any to i32
  ret i32 %status
}
