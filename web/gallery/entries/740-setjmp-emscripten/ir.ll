; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-emscripten"

%struct.Guard = type { i8 }

; Function Attrs: mustprogress noinline
define hidden noundef range(i32 0, 2) i32 @_Z7attemptv() local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !9 {
entry:
  %guard = alloca %struct.Guard, align 1
  %buffer = alloca [40 x i32], align 16
  %call = invoke i32 @_setjmp(ptr noundef nonnull %buffer) #4
          to label %invoke.cont unwind label %lpad, !dbg !12

invoke.cont:                                      ; preds = %entry
  %tobool.not = icmp eq i32 %call, 0, !dbg !13
  br i1 %tobool.not, label %if.end, label %cleanup, !dbg !14

lpad:                                             ; preds = %invoke.cont2, %if.end, %entry
  %0 = landingpad { ptr, i32 }
          cleanup, !dbg !15
  %call6 = call noundef ptr @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #5, !dbg !15
  resume { ptr, i32 } %0, !dbg !15

if.end:                                           ; preds = %invoke.cont
  invoke void @_Z4stepPi(ptr noundef nonnull %buffer)
          to label %invoke.cont2 unwind label %lpad, !dbg !16

invoke.cont2:                                     ; preds = %if.end
  invoke void @_Z4stepPi(ptr noundef nonnull %buffer)
          to label %cleanup unwind label %lpad, !dbg !17

cleanup:                                          ; preds = %invoke.cont2, %invoke.cont
  %retval.0 = phi i32 [ 1, %invoke.cont ], [ 0, %invoke.cont2 ], !dbg !18
  %call5 = call noundef ptr @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #5, !dbg !15
  ret i32 %retval.0, !dbg !19
}

; Function Attrs: returns_twice
declare !dbg !20 i32 @_setjmp(ptr noundef) local_unnamed_addr #1

declare i32 @__gxx_personality_v0(...)

declare !dbg !21 void @_Z4stepPi(ptr noundef) local_unnamed_addr #2

; Function Attrs: nounwind
declare !dbg !22 noundef ptr @_ZN5GuardD1Ev(ptr noundef nonnull returned align 1 dereferenceable(1)) unnamed_addr #3

attributes #0 = { mustprogress noinline "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { returns_twice "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #3 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #4 = { returns_twice }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4}
!llvm.errno.tbaa = !{!5}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = distinct !DISubprogram(name: "attempt", scope: !1, file: !1, line: 7, type: !10, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 10, column: 7, scope: !9)
!13 = !DILocation(line: 10, column: 7, scope: !9, atomGroup: 1, atomRank: 2)
!14 = !DILocation(line: 10, column: 7, scope: !9, atomGroup: 1, atomRank: 1)
!15 = !DILocation(line: 15, column: 1, scope: !9)
!16 = !DILocation(line: 12, column: 3, scope: !9)
!17 = !DILocation(line: 13, column: 3, scope: !9)
!18 = !DILocation(line: 0, scope: !9)
!19 = !DILocation(line: 15, column: 1, scope: !9, atomGroup: 4, atomRank: 1)
!20 = !DISubprogram(name: "_setjmp", scope: !1, file: !1, line: 2, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!21 = !DISubprogram(name: "step", scope: !1, file: !1, line: 5, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!22 = !DISubprogram(name: "~Guard", scope: !1, file: !1, line: 4, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
