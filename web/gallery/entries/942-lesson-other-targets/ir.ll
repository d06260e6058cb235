; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%eh.CatchableType = type { i32, ptr, i32, i32, i32, i32, ptr }
%eh.CatchableTypeArray.1 = type { i32, [1 x ptr] }
%eh.ThrowInfo = type { i32, ptr, ptr, ptr }
%struct.Guard = type { i8 }

$"??1Guard@@QAE@XZ" = comdat any

$"??_R0H@8" = comdat any

$"_CT??_R0H@84" = comdat any

$_CTA1H = comdat any

$_TI1H = comdat any

$"??_C@_09OMEHJBAL@destroyed?$AA@" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat
@"_CT??_R0H@84" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, ptr @"??_R0H@8", i32 0, i32 -1, i32 0, i32 4, ptr null }, section ".xdata", comdat
@_CTA1H = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x ptr] [ptr @"_CT??_R0H@84"] }, section ".xdata", comdat
@_TI1H = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, ptr null, ptr null, ptr @_CTA1H }, section ".xdata", comdat
@"??_C@_09OMEHJBAL@destroyed?$AA@" = linkonce_odr dso_local unnamed_addr constant [10 x i8] c"destroyed\00", comdat, align 1

; Function Attrs: mustprogress noinline
define dso_local void @"?step@@YAXH@Z"(i32 noundef %n) local_unnamed_addr #0 !dbg !7 {
entry:
  %tmp = alloca i32, align 4
  %cmp = icmp eq i32 %n, 2, !dbg !10
  br i1 %cmp, label %if.then, label %if.end, !dbg !10

if.then:                                          ; preds = %entry
  store i32 2, ptr %tmp, align 4, !dbg !10
  call void @_CxxThrowException(ptr nonnull %tmp, ptr nonnull @_TI1H) #4, !dbg !10
  unreachable, !dbg !10

if.end:                                           ; preds = %entry
  ret void, !dbg !10
}

declare dso_local x86_stdcallcc void @_CxxThrowException(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress noinline
define dso_local noundef i32 @"?work@@YAHXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !11 {
entry:
  %guard = alloca %struct.Guard, align 1
  %code = alloca i32, align 4
  invoke void @"?step@@YAXH@Z"(i32 noundef 1)
          to label %invoke.cont unwind label %ehcleanup, !dbg !12

invoke.cont:                                      ; preds = %entry
  invoke void @"?step@@YAXH@Z"(i32 noundef 2)
          to label %invoke.cont1 unwind label %ehcleanup, !dbg !13

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @"?step@@YAXH@Z"(i32 noundef 3)
          to label %invoke.cont2 unwind label %ehcleanup, !dbg !14

invoke.cont2:                                     ; preds = %invoke.cont1
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #5, !dbg !15
  br label %return, !dbg !16

ehcleanup:                                        ; preds = %invoke.cont1, %invoke.cont, %entry
  %0 = cleanuppad within none [], !dbg !15
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #5 [ "funclet"(token %0) ], !dbg !15
  cleanupret from %0 unwind label %catch.dispatch, !dbg !15

catch.dispatch:                                   ; preds = %ehcleanup
  %1 = catchswitch within none [label %catch] unwind to caller, !dbg !15

catch:                                            ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr @"??_R0H@8", i32 0, ptr %code], !dbg !15
  %3 = load i32, ptr %code, align 4, !dbg !17
  catchret from %2 to label %return, !dbg !18

return:                                           ; preds = %catch, %invoke.cont2
  %retval.0 = phi i32 [ 0, %invoke.cont2 ], [ %3, %catch ], !dbg !19
  ret i32 %retval.0, !dbg !20
}

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: mustprogress noinline nounwind
define linkonce_odr dso_local x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %this) unnamed_addr #1 comdat align 2 personality ptr @__CxxFrameHandler3 !dbg !21 {
entry:
  %call = tail call i32 @puts(ptr noundef nonnull dereferenceable(1) @"??_C@_09OMEHJBAL@destroyed?$AA@"), !dbg !22
  ret void, !dbg !22
}

; Function Attrs: mustprogress noinline norecurse
define dso_local noundef i32 @main() local_unnamed_addr #2 !dbg !23 {
entry:
  %call = tail call noundef i32 @"?work@@YAHXZ"(), !dbg !24
  ret i32 0, !dbg !24
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @puts(ptr noundef readonly captures(none)) local_unnamed_addr #3

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline norecurse "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { noreturn }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 4, scope: !7)
!11 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 6, type: !8, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DILocation(line: 9, scope: !11)
!13 = !DILocation(line: 10, scope: !11)
!14 = !DILocation(line: 11, scope: !11)
!15 = !DILocation(line: 12, scope: !11)
!16 = !DILocation(line: 15, scope: !11)
!17 = !DILocation(line: 13, scope: !11)
!18 = !DILocation(line: 14, scope: !11)
!19 = !DILocation(line: 0, scope: !11)
!20 = !DILocation(line: 16, scope: !11)
!21 = distinct !DISubprogram(name: "~Guard", scope: !1, file: !1, line: 3, type: !8, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = !DILocation(line: 3, scope: !21)
!23 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 17, type: !8, scopeLine: 17, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!24 = !DILocation(line: 17, scope: !23)
