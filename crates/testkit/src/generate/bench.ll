; The parts of the benchmark module. Names in braces are filled in.
; --- head
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%struct.Guard = type { i32, ptr }

$"??_R0H@8" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat

; --- entry
; Function Attrs: mustprogress noinline optnone
define dso_local noundef i32 @"?work{function}@@YAHH@Z"(i32 noundef %n) #0 personality ptr @__CxxFrameHandler3 {
entry:
  %n.addr = alloca i32, align 4
  %sum = alloca i32, align 4
  %i = alloca i32, align 4
  %code = alloca i32, align 4
  %outer = alloca %struct.Guard, align 4
  %inner = alloca %struct.Guard, align 4
  %table = alloca [8 x i32], align 4
  store i32 %n, ptr %n.addr, align 4
  store i32 0, ptr %sum, align 4
  br label %scope0

; --- scope
scope{scope}:
  store i32 0, ptr %i, align 4
  br label %for.cond{scope}

for.cond{scope}:                                        ; preds = %for.inc{scope}, %scope{scope}
  %index{scope} = load i32, ptr %i, align 4
  %limit{scope} = load i32, ptr %n.addr, align 4
  %cmp{scope} = icmp slt i32 %index{scope}, %limit{scope}
  br i1 %cmp{scope}, label %for.body{scope}, label %scope{next}

for.body{scope}:                                        ; preds = %for.cond{scope}
  %first{scope} = invoke x86_thiscallcc noundef ptr @"??0Guard@@QAE@H@Z"(ptr noundef nonnull align 4 dereferenceable(8) %outer, i32 noundef {constant})
          to label %outer.cont{scope} unwind label %catch.dispatch{scope}

outer.cont{scope}:                                      ; preds = %for.body{scope}
  %before{scope} = load i32, ptr %sum, align 4
  %mul{scope} = mul nsw i32 %before{scope}, {constant}
  %second{scope} = invoke x86_thiscallcc noundef ptr @"??0Guard@@QAE@H@Z"(ptr noundef nonnull align 4 dereferenceable(8) %inner, i32 noundef %mul{scope})
          to label %inner.cont{scope} unwind label %outer.cleanup{scope}

inner.cont{scope}:                                      ; preds = %outer.cont{scope}
  %field{scope} = getelementptr inbounds nuw %struct.Guard, ptr %inner, i32 0, i32 0
  %value{scope} = load i32, ptr %field{scope}, align 4
  %call{scope} = invoke noundef i32 @"?step@@YAHH@Z"(i32 noundef %value{scope})
          to label %step.cont{scope} unwind label %inner.cleanup{scope}

step.cont{scope}:                                       ; preds = %inner.cont{scope}
  %old{scope} = load i32, ptr %sum, align 4
  %add{scope} = add nsw i32 %old{scope}, %call{scope}
  store i32 %add{scope}, ptr %sum, align 4
  %and{scope} = and i32 %add{scope}, 7
  %arrayidx{scope} = getelementptr inbounds [8 x i32], ptr %table, i32 0, i32 %and{scope}
  store i32 %call{scope}, ptr %arrayidx{scope}, align 4
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 4 dereferenceable(8) %inner) #2
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 4 dereferenceable(8) %outer) #2
  br label %for.inc{scope}

inner.cleanup{scope}:                                   ; preds = %inner.cont{scope}
  %inner.pad{scope} = cleanuppad within none []
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 4 dereferenceable(8) %inner) #2 [ "funclet"(token %inner.pad{scope}) ]
  cleanupret from %inner.pad{scope} unwind label %outer.cleanup{scope}

outer.cleanup{scope}:                                   ; preds = %inner.cleanup{scope}, %outer.cont{scope}
  %outer.pad{scope} = cleanuppad within none []
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 4 dereferenceable(8) %outer) #2 [ "funclet"(token %outer.pad{scope}) ]
  cleanupret from %outer.pad{scope} unwind label %catch.dispatch{scope}

catch.dispatch{scope}:                                  ; preds = %outer.cleanup{scope}, %for.body{scope}
  %switch{scope} = catchswitch within none [label %catch.int{scope}, label %catch.all{scope}] unwind to caller

catch.int{scope}:                                       ; preds = %catch.dispatch{scope}
  %int.pad{scope} = catchpad within %switch{scope} [ptr @"??_R0H@8", i32 0, ptr %code]
  %caught{scope} = load i32, ptr %code, align 4
  %retry{scope} = call noundef i32 @"?step@@YAHH@Z"(i32 noundef %caught{scope}) [ "funclet"(token %int.pad{scope}) ]
  store i32 %retry{scope}, ptr %sum, align 4
  catchret from %int.pad{scope} to label %for.inc{scope}

catch.all{scope}:                                       ; preds = %catch.dispatch{scope}
  %all.pad{scope} = catchpad within %switch{scope} [ptr null, i32 64, ptr null]
  store i32 -{constant}, ptr %sum, align 4
  catchret from %all.pad{scope} to label %for.inc{scope}

for.inc{scope}:                                         ; preds = %catch.all{scope}, %catch.int{scope}, %step.cont{scope}
  %last{scope} = load i32, ptr %i, align 4
  %inc{scope} = add nsw i32 %last{scope}, 1
  store i32 %inc{scope}, ptr %i, align 4
  %total{scope} = load i32, ptr %sum, align 4
  %logged{scope} = call noundef i32 @"?step@@YAHH@Z"(i32 noundef %total{scope})
  br label %for.cond{scope}

; --- exit
scope{scope}:
  %result = load i32, ptr %sum, align 4
  %bias = load i32, ptr %n.addr, align 4
  %xor = xor i32 %result, %bias
  ret i32 %xor
}

; --- tail
declare dso_local x86_thiscallcc noundef ptr @"??0Guard@@QAE@H@Z"(ptr noundef nonnull returned align 4 dereferenceable(8), i32 noundef) unnamed_addr

declare dso_local x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 4 dereferenceable(8)) unnamed_addr #1

declare dso_local noundef i32 @"?step@@YAHH@Z"(i32 noundef)

declare dso_local i32 @__CxxFrameHandler3(...)

attributes #0 = { mustprogress noinline optnone "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="pentium4" }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
