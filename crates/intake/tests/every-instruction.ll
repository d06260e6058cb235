; One of each instruction and each kind of constant, written as LLVM prints it.
target triple = "i686-pc-windows-msvc"

%Pair = type { i32, [2 x i16] }

@cell = global i32 0, align 4
@pair = constant %Pair { i32 1, [2 x i16] [i16 2, i16 3] }
@text = constant [3 x i8] c"a\22\00"

declare i32 @__CxxFrameHandler3(...)

declare x86_stdcallcc i32 @step(i32, ptr byval(%Pair))

declare i32 @printf(ptr, ...)

define i32 @numbers(i32 %n, i64 %wide, double %d, <4 x i32> %v) {
entry:
  %sum = add nuw nsw i32 %n, -1
  %quotient = udiv exact i64 %wide, 3
  %negated = fneg fast double %d
  %product = fmul nnan double %negated, 0x3FB999999999999A
  %less = icmp samesign ult i32 %sum, 7
  %ordered = fcmp ole double %product, 0x3FB999999999999A
  %narrow = trunc nuw i64 %quotient to i24
  %single = fptrunc double %d to float
  %chosen = select i1 %less, i32 %sum, i32 ptrtoint (ptr @cell to i32)
  %frozen = freeze i32 %chosen
  %lane = extractelement <4 x i32> %v, i32 1
  %changed = insertelement <4 x i32> splat (i32 1), i32 %lane, i32 0
  %mixed = shufflevector <4 x i32> %v, <4 x i32> %changed, <2 x i32> <i32 0, i32 5>
  %built = insertvalue %Pair poison, i16 1, 1, 0
  %field = extractvalue %Pair %built, 0
  switch i32 %frozen, label %done [
    i32 0, label %other
    i32 1, label %done
  ]

other:
  indirectbr ptr blockaddress(@numbers, %done), [label %done]

done:
  %result = phi i32 [ 0, %entry ], [ 0, %entry ], [ %field, %other ]
  ret i32 %result
}

define i32 @memory(i32 %n, ptr %list) {
entry:
  %many = alloca i16, i32 %n, align 8
  %member = getelementptr inbounds nuw %Pair, ptr @pair, i32 0, i32 1, i32 %n
  %loaded = load atomic volatile i32, ptr @cell acquire, align 4
  store volatile i16 1, ptr getelementptr inbounds (i8, ptr @cell, i32 2), align 2
  %old = atomicrmw add ptr @cell, i32 1 seq_cst, align 4
  %swapped = cmpxchg weak ptr @cell, i32 %old, i32 0 acq_rel monotonic, align 4
  fence syncscope("singlethread") seq_cst
  %next = va_arg ptr %list, i32
  %printed = tail call i32 (ptr, ...) @printf(ptr nonnull @text, i32 %next)
  ret i32 %printed
}

define void @pads() personality ptr @__CxxFrameHandler3 {
entry:
  %stepped = invoke x86_stdcallcc i32 @step(i32 1, ptr byval(%Pair) @pair)
          to label %done unwind label %cleanup

cleanup:
  %inner = cleanuppad within none []
  cleanupret from %inner unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller

catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  %printed = call i32 (ptr, ...) @printf(ptr @text) [ "funclet"(token %pad) ]
  catchret from %pad to label %never

never:
  unreachable

done:
  ret void
}
