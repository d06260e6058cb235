; Nested try blocks with several catch blocks each, some taking their exception by reference.
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor4 = type { ptr, ptr, [5 x i8] }
%rtti.TypeDescriptor8 = type { ptr, ptr, [9 x i8] }
%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%struct.G = type { i8 }
%struct.E2 = type { i8 }

$"??_R0PAD@8" = comdat any

$"??_R0?AUE1@@@8" = comdat any

$"??_R0?AUE2@@@8" = comdat any

$"??_R0H@8" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0PAD@8" = linkonce_odr global %rtti.TypeDescriptor4 { ptr @"??_7type_info@@6B@", ptr null, [5 x i8] c".PAD\00" }, comdat
@"??_R0?AUE1@@@8" = linkonce_odr global %rtti.TypeDescriptor8 { ptr @"??_7type_info@@6B@", ptr null, [9 x i8] c".?AUE1@@\00" }, comdat
@"??_R0?AUE2@@@8" = linkonce_odr global %rtti.TypeDescriptor8 { ptr @"??_7type_info@@6B@", ptr null, [9 x i8] c".?AUE2@@\00" }, comdat
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat

; Function Attrs: mustprogress noinline
define dso_local noundef i32 @"?work@@YAHH@Z"(i32 noundef returned %n) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 {
entry:
  %a = alloca %struct.G, align 1
  %b = alloca %struct.G, align 1
  %c = alloca %struct.G, align 1
  %e = alloca %struct.E2, align 1
  %e9 = alloca ptr, align 4
  %d = alloca %struct.G, align 1
  %i = alloca i32, align 4
  %p = alloca ptr, align 4
  %call = call x86_thiscallcc noundef ptr @"??0G@@QAE@H@Z"(ptr noundef nonnull align 1 dereferenceable(1) %a, i32 noundef 1)
  %call1 = invoke x86_thiscallcc noundef ptr @"??0G@@QAE@H@Z"(ptr noundef nonnull align 1 dereferenceable(1) %b, i32 noundef 2)
          to label %invoke.cont unwind label %catch.dispatch23

invoke.cont:                                      ; preds = %entry
  invoke void @"?step@@YAXH@Z"(i32 noundef 1)
          to label %invoke.cont2 unwind label %ehcleanup22

invoke.cont2:                                     ; preds = %invoke.cont
  %call4 = invoke x86_thiscallcc noundef ptr @"??0G@@QAE@H@Z"(ptr noundef nonnull align 1 dereferenceable(1) %c, i32 noundef 3)
          to label %invoke.cont3 unwind label %catch.dispatch

invoke.cont3:                                     ; preds = %invoke.cont2
  invoke void @"?step@@YAXH@Z"(i32 noundef 2)
          to label %invoke.cont5 unwind label %ehcleanup

invoke.cont5:                                     ; preds = %invoke.cont3
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %c) #3
  br label %try.cont20

ehcleanup:                                        ; preds = %invoke.cont3
  %0 = cleanuppad within none []
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %c) #3 [ "funclet"(token %0) ]
  cleanupret from %0 unwind label %catch.dispatch

catch.dispatch:                                   ; preds = %ehcleanup, %invoke.cont2
  %1 = catchswitch within none [label %catch8, label %catch] unwind label %ehcleanup22

catch8:                                           ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr @"??_R0?AUE1@@@8", i32 8, ptr %e9]
  %call11 = invoke x86_thiscallcc noundef ptr @"??0G@@QAE@H@Z"(ptr noundef nonnull align 1 dereferenceable(1) %d, i32 noundef 4) [ "funclet"(token %2) ]
          to label %invoke.cont10 unwind label %ehcleanup22

invoke.cont10:                                    ; preds = %catch8
  invoke void @"?step@@YAXH@Z"(i32 noundef 3) [ "funclet"(token %2) ]
          to label %invoke.cont12 unwind label %ehcleanup18

invoke.cont12:                                    ; preds = %invoke.cont10
  invoke void @"?step@@YAXH@Z"(i32 noundef 4) [ "funclet"(token %2) ]
          to label %try.cont unwind label %catch.dispatch14

catch.dispatch14:                                 ; preds = %invoke.cont12
  %3 = catchswitch within %2 [label %catch15] unwind label %ehcleanup18

catch15:                                          ; preds = %catch.dispatch14
  %4 = catchpad within %3 [ptr @"??_R0H@8", i32 0, ptr %i]
  %5 = load i32, ptr %i, align 4
  invoke void @"?step@@YAXH@Z"(i32 noundef %5) [ "funclet"(token %4) ]
          to label %invoke.cont16 unwind label %ehcleanup18

invoke.cont16:                                    ; preds = %catch15
  catchret from %4 to label %try.cont

try.cont:                                         ; preds = %invoke.cont12, %invoke.cont16
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %d) #3 [ "funclet"(token %2) ]
  catchret from %2 to label %try.cont20

try.cont20:                                       ; preds = %invoke.cont6, %try.cont, %invoke.cont5
  invoke void @"?step@@YAXH@Z"(i32 noundef 7)
          to label %invoke.cont21 unwind label %ehcleanup22

invoke.cont21:                                    ; preds = %try.cont20
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %b) #3
  br label %try.cont29

catch:                                            ; preds = %catch.dispatch
  %6 = catchpad within %1 [ptr @"??_R0?AUE2@@@8", i32 0, ptr %e]
  invoke void @"?step@@YAXH@Z"(i32 noundef 6) [ "funclet"(token %6) ]
          to label %invoke.cont6 unwind label %ehcleanup7

invoke.cont6:                                     ; preds = %catch
  call x86_thiscallcc void @"??1E2@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %e) #3 [ "funclet"(token %6) ]
  catchret from %6 to label %try.cont20

ehcleanup7:                                       ; preds = %catch
  %7 = cleanuppad within %6 []
  call x86_thiscallcc void @"??1E2@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %e) #3 [ "funclet"(token %7) ]
  cleanupret from %7 unwind label %ehcleanup22

ehcleanup18:                                      ; preds = %catch15, %catch.dispatch14, %invoke.cont10
  %8 = cleanuppad within %2 []
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %d) #3 [ "funclet"(token %8) ]
  cleanupret from %8 unwind label %ehcleanup22

ehcleanup22:                                      ; preds = %try.cont20, %ehcleanup18, %catch8, %ehcleanup7, %catch.dispatch, %invoke.cont
  %9 = cleanuppad within none []
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %b) #3 [ "funclet"(token %9) ]
  cleanupret from %9 unwind label %catch.dispatch23

catch.dispatch23:                                 ; preds = %ehcleanup22, %entry
  %10 = catchswitch within none [label %catch26, label %catch24] unwind label %ehcleanup31

catch26:                                          ; preds = %catch.dispatch23
  %11 = catchpad within %10 [ptr @"??_R0PAD@8", i32 2, ptr %p]
  invoke void @"?step@@YAXH@Z"(i32 noundef 8) [ "funclet"(token %11) ]
          to label %invoke.cont27 unwind label %ehcleanup31

invoke.cont27:                                    ; preds = %catch26
  catchret from %11 to label %try.cont29

try.cont29:                                       ; preds = %invoke.cont27, %invoke.cont21
  invoke void @"?step@@YAXH@Z"(i32 noundef 10)
          to label %invoke.cont30 unwind label %ehcleanup31

invoke.cont30:                                    ; preds = %try.cont29
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %a) #3
  ret i32 %n

catch24:                                          ; preds = %catch.dispatch23
  %12 = catchpad within %10 [ptr null, i32 64, ptr null]
  invoke void @"?step@@YAXH@Z"(i32 noundef 9) [ "funclet"(token %12) ]
          to label %invoke.cont25 unwind label %ehcleanup31

invoke.cont25:                                    ; preds = %catch24
  invoke void @_CxxThrowException(ptr null, ptr null) #4 [ "funclet"(token %12) ]
          to label %unreachable unwind label %ehcleanup31

ehcleanup31:                                      ; preds = %try.cont29, %catch26, %invoke.cont25, %catch24, %catch.dispatch23
  %13 = cleanuppad within none []
  call x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %a) #3 [ "funclet"(token %13) ]
  cleanupret from %13 unwind to caller

unreachable:                                      ; preds = %invoke.cont25
  unreachable
}

declare dso_local x86_thiscallcc noundef ptr @"??0G@@QAE@H@Z"(ptr noundef nonnull returned align 1 dereferenceable(1), i32 noundef) unnamed_addr #1

declare dso_local i32 @__CxxFrameHandler3(...)

declare dso_local void @"?step@@YAXH@Z"(i32 noundef) local_unnamed_addr #1

; Function Attrs: nounwind
declare dso_local x86_thiscallcc void @"??1G@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

; Function Attrs: nounwind
declare dso_local x86_thiscallcc void @"??1E2@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

declare dso_local x86_stdcallcc void @_CxxThrowException(ptr, ptr) local_unnamed_addr

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }
attributes #4 = { noreturn }
