; Values in registers, an address folded into its user, a compare fused with its branch.
@calls = global i32 0
@format = private constant [4 x i8] c"%d\0A\00"

define x86_stdcallcc i32 @sum(ptr %numbers, i32 %count) {
entry:
  %old = load i32, ptr @calls
  %new = add i32 %old, 1
  store i32 %new, ptr @calls
  %any = icmp sgt i32 %count, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %place = getelementptr i32, ptr %numbers, i32 %i
  %number = load i32, ptr %place
  %more = add i32 %number, %total
  %next = add i32 %i, 1
  %end = icmp eq i32 %next, %count
  br i1 %end, label %done, label %loop
done:
  %result = phi i32 [ 0, %entry ], [ %more, %loop ]
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 %result
}

declare i32 @printf(ptr, ...)
