; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%struct.Guard = type { i8 }

; Function Attrs: mustprogress noinline
define dso_local noundef range(i32 0, 2) i32 @"?attempt@@YAHXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !7 {
entry:
  %guard = alloca %struct.Guard, align 1
  %buffer = alloca [40 x i32], align 4
  %0 = invoke i32 (ptr, i32, ...) @_setjmp3(ptr nonnull %buffer, i32 0) #1
          to label %invoke.cont unwind label %ehcleanup, !dbg !11

invoke.cont:                                      ; preds = %entry
  %tobool.not = icmp eq i32 %0, 0, !dbg !11
  br i1 %tobool.not, label %if.end, label %cleanup, !dbg !11

if.end:                                           ; preds = %invoke.cont
  invoke void @"?step@@YAXQAH@Z"(ptr noundef nonnull %buffer)
          to label %invoke.cont2 unwind label %ehcleanup, !dbg !12

invoke.cont2:                                     ; preds = %if.end
  invoke void @"?step@@YAXQAH@Z"(ptr noundef nonnull %buffer)
          to label %cleanup unwind label %ehcleanup, !dbg !13

cleanup:                                          ; preds = %invoke.cont2, %invoke.cont
  %retval.0 = phi i32 [ 1, %invoke.cont ], [ 0, %invoke.cont2 ], !dbg !14
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #4, !dbg !15
  ret i32 %retval.0, !dbg !15

ehcleanup:                                        ; preds = %invoke.cont2, %if.end, %entry
  %1 = cleanuppad within none [], !dbg !15
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #4 [ "funclet"(token %1) ], !dbg !15
  cleanupret from %1 unwind to caller, !dbg !15
}

; Function Attrs: returns_twice
declare dso_local i32 @_setjmp3(ptr, i32, ...) local_unnamed_addr #1

declare dso_local i32 @__CxxFrameHandler3(...)

declare dso_local void @"?step@@YAXQAH@Z"(ptr noundef) local_unnamed_addr #2

; Function Attrs: nounwind
declare dso_local x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #3

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { returns_twice }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "5ee2850640e42e0b06acbd21504db87f")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "attempt", scope: !1, file: !1, line: 7, type: !8, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{!10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 10, scope: !7)
!12 = !DILocation(line: 12, scope: !7)
!13 = !DILocation(line: 13, scope: !7)
!14 = !DILocation(line: 0, scope: !7)
!15 = !DILocation(line: 15, scope: !7)
