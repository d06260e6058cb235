; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-emscripten"

%struct.Guard = type { i8 }

@_ZTIi = external constant ptr

; Function Attrs: mustprogress noinline
define hidden noundef i32 @_Z4workv() local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !9 {
entry:
  %guard = alloca %struct.Guard, align 1
  invoke void @_Z4stepi(i32 noundef 1)
          to label %invoke.cont unwind label %lpad, !dbg !12

invoke.cont:                                      ; preds = %entry
  invoke void @_Z4stepi(i32 noundef 2)
          to label %invoke.cont1 unwind label %lpad, !dbg !13

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @_Z4stepi(i32 noundef 3)
          to label %invoke.cont2 unwind label %lpad, !dbg !14

invoke.cont2:                                     ; preds = %invoke.cont1
  %call = call noundef ptr @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #4, !dbg !15
  br label %return, !dbg !16

lpad:                                             ; preds = %invoke.cont1, %invoke.cont, %entry
  %0 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !17
  %1 = extractvalue { ptr, i32 } %0, 1, !dbg !17
  %call3 = call noundef ptr @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #4, !dbg !15
  %2 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #4, !dbg !15
  %matches = icmp eq i32 %1, %2, !dbg !15
  br i1 %matches, label %catch, label %eh.resume, !dbg !15

catch:                                            ; preds = %lpad
  %3 = extractvalue { ptr, i32 } %0, 0, !dbg !17
  %4 = call ptr @__cxa_begin_catch(ptr %3) #4, !dbg !15
  %5 = load i32, ptr %4, align 4, !dbg !18, !tbaa !5
  call void @__cxa_end_catch() #4, !dbg !19
  br label %return

return:                                           ; preds = %invoke.cont2, %catch
  %retval.0 = phi i32 [ 0, %invoke.cont2 ], [ %5, %catch ], !dbg !20
  ret i32 %retval.0, !dbg !21

eh.resume:                                        ; preds = %lpad
  resume { ptr, i32 } %0, !dbg !15
}

declare !dbg !22 void @_Z4stepi(i32 noundef) local_unnamed_addr #1

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind
declare !dbg !23 noundef ptr @_ZN5GuardD1Ev(ptr noundef nonnull returned align 1 dereferenceable(1)) unnamed_addr #2

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

attributes #0 = { mustprogress noinline "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #2 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #3 = { nofree nosync nounwind memory(none) }
attributes #4 = { nounwind }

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
!9 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 7, column: 5, scope: !9)
!13 = !DILocation(line: 8, column: 5, scope: !9)
!14 = !DILocation(line: 9, column: 5, scope: !9)
!15 = !DILocation(line: 10, column: 3, scope: !9)
!16 = !DILocation(line: 13, column: 3, scope: !9, atomGroup: 3, atomRank: 1)
!17 = !DILocation(line: 14, column: 1, scope: !9)
!18 = !DILocation(line: 10, column: 3, scope: !9, atomGroup: 1, atomRank: 2)
!19 = !DILocation(line: 12, column: 3, scope: !9)
!20 = !DILocation(line: 0, scope: !9)
!21 = !DILocation(line: 14, column: 1, scope: !9, atomGroup: 4, atomRank: 1)
!22 = !DISubprogram(name: "step", scope: !1, file: !1, line: 2, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!23 = !DISubprogram(name: "~Guard", scope: !1, file: !1, line: 1, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
