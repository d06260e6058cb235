; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%struct.Guard = type { i8 }

; Function Attrs: mustprogress noinline
define dso_local void @"?work@@YAXXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !7 {
entry:
  %guard = alloca %struct.Guard, align 1
  invoke void @"?step@@YAXH@Z"(i32 noundef 1)
          to label %invoke.cont unwind label %catch.dispatch, !dbg !10

invoke.cont:                                      ; preds = %entry
  invoke void @"?step@@YAXH@Z"(i32 noundef 2)
          to label %invoke.cont1 unwind label %ehcleanup, !dbg !11

invoke.cont1:                                     ; preds = %invoke.cont
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #3, !dbg !12
  br label %try.cont, !dbg !12

ehcleanup:                                        ; preds = %invoke.cont
  %0 = cleanuppad within none [], !dbg !12
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #3 [ "funclet"(token %0) ], !dbg !12
  cleanupret from %0 unwind label %catch.dispatch, !dbg !12

catch.dispatch:                                   ; preds = %ehcleanup, %entry
  %1 = catchswitch within none [label %catch] unwind to caller, !dbg !12

catch:                                            ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr null, i32 64, ptr null], !dbg !12
  call void @"?step@@YAXH@Z"(i32 noundef 4) [ "funclet"(token %2) ], !dbg !13
  catchret from %2 to label %try.cont, !dbg !14

try.cont:                                         ; preds = %catch, %invoke.cont1
  call void @"?step@@YAXH@Z"(i32 noundef 3), !dbg !15
  ret void, !dbg !16
}

declare dso_local void @"?step@@YAXH@Z"(i32 noundef) local_unnamed_addr #1

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: nounwind
declare dso_local x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "0a5f5b185caf8f71d94bdf046e8b988f")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{null}
!10 = !DILocation(line: 6, scope: !7)
!11 = !DILocation(line: 8, scope: !7)
!12 = !DILocation(line: 9, scope: !7)
!13 = !DILocation(line: 10, scope: !7)
!14 = !DILocation(line: 11, scope: !7)
!15 = !DILocation(line: 12, scope: !7)
!16 = !DILocation(line: 13, scope: !7)
