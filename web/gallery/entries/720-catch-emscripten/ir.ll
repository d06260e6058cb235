; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-emscripten"

%struct.Guard = type { i8 }

$_ZN5GuardD2Ev = comdat any

@_ZTIi = external constant ptr
@.str = private unnamed_addr constant [10 x i8] c"destroyed\00", align 1

@__main_void = hidden alias i32 (), ptr @main

; Function Attrs: mustprogress noinline
define hidden void @_Z4stepi(i32 noundef %n) local_unnamed_addr #0 !dbg !9 {
entry:
  %cmp = icmp eq i32 %n, 2, !dbg !12
  br i1 %cmp, label %if.then, label %if.end, !dbg !13

if.then:                                          ; preds = %entry
  %exception = tail call ptr @__cxa_allocate_exception(i32 4) #6, !dbg !14
  store i32 2, ptr %exception, align 16, !dbg !14, !tbaa !5
  tail call void @__cxa_throw(ptr nonnull %exception, ptr nonnull @_ZTIi, ptr null) #7, !dbg !14
  unreachable, !dbg !14

if.end:                                           ; preds = %entry
  ret void, !dbg !15
}

declare ptr @__cxa_allocate_exception(i32) local_unnamed_addr

; Function Attrs: cold noreturn
declare void @__cxa_throw(ptr, ptr, ptr) local_unnamed_addr #1

; Function Attrs: mustprogress noinline
define hidden noundef i32 @_Z4workv() local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !16 {
entry:
  %guard = alloca %struct.Guard, align 1
  invoke void @_Z4stepi(i32 noundef 1)
          to label %invoke.cont unwind label %lpad, !dbg !17

invoke.cont:                                      ; preds = %entry
  invoke void @_Z4stepi(i32 noundef 2)
          to label %invoke.cont1 unwind label %lpad, !dbg !18

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @_Z4stepi(i32 noundef 3)
          to label %invoke.cont2 unwind label %lpad, !dbg !19

invoke.cont2:                                     ; preds = %invoke.cont1
  %call = call noundef ptr @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #6, !dbg !20
  br label %return, !dbg !21

lpad:                                             ; preds = %invoke.cont1, %invoke.cont, %entry
  %0 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !22
  %1 = extractvalue { ptr, i32 } %0, 1, !dbg !22
  %call3 = call noundef ptr @_ZN5GuardD2Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #6, !dbg !20
  %2 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #6, !dbg !20
  %matches = icmp eq i32 %1, %2, !dbg !20
  br i1 %matches, label %catch, label %eh.resume, !dbg !20

catch:                                            ; preds = %lpad
  %3 = extractvalue { ptr, i32 } %0, 0, !dbg !22
  %4 = call ptr @__cxa_begin_catch(ptr %3) #6, !dbg !20
  %5 = load i32, ptr %4, align 4, !dbg !23, !tbaa !5
  call void @__cxa_end_catch() #6, !dbg !24
  br label %return

return:                                           ; preds = %invoke.cont2, %catch
  %retval.0 = phi i32 [ 0, %invoke.cont2 ], [ %5, %catch ], !dbg !25
  ret i32 %retval.0, !dbg !26

eh.resume:                                        ; preds = %lpad
  resume { ptr, i32 } %0, !dbg !20
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress noinline nounwind
define linkonce_odr hidden noundef ptr @_ZN5GuardD2Ev(ptr noundef nonnull returned align 1 dereferenceable(1) %this) unnamed_addr #2 comdat personality ptr @__gxx_personality_v0 !dbg !27 {
entry:
  %call = tail call i32 @puts(ptr noundef nonnull dereferenceable(1) @.str), !dbg !28
  ret ptr %this, !dbg !29
}

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: mustprogress noinline norecurse
define hidden noundef i32 @main() #4 !dbg !30 {
entry:
  %call = tail call noundef i32 @_Z4workv(), !dbg !31
  ret i32 0, !dbg !32
}

; Function Attrs: nofree nounwind
declare !dbg !33 noundef i32 @puts(ptr noundef readonly captures(none)) local_unnamed_addr #5

attributes #0 = { mustprogress noinline "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { cold noreturn }
attributes #2 = { mustprogress noinline nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #3 = { nofree nosync nounwind memory(none) }
attributes #4 = { mustprogress noinline norecurse "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #5 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #6 = { nounwind }
attributes #7 = { noreturn }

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
!9 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 4, column: 26, scope: !9, atomGroup: 1, atomRank: 2)
!13 = !DILocation(line: 4, column: 26, scope: !9, atomGroup: 1, atomRank: 1)
!14 = !DILocation(line: 4, column: 32, scope: !9)
!15 = !DILocation(line: 4, column: 41, scope: !9, atomGroup: 2, atomRank: 1)
!16 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 6, type: !10, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!17 = !DILocation(line: 9, column: 5, scope: !16)
!18 = !DILocation(line: 10, column: 5, scope: !16)
!19 = !DILocation(line: 11, column: 5, scope: !16)
!20 = !DILocation(line: 12, column: 3, scope: !16)
!21 = !DILocation(line: 15, column: 3, scope: !16, atomGroup: 3, atomRank: 1)
!22 = !DILocation(line: 16, column: 1, scope: !16)
!23 = !DILocation(line: 12, column: 3, scope: !16, atomGroup: 1, atomRank: 2)
!24 = !DILocation(line: 14, column: 3, scope: !16)
!25 = !DILocation(line: 0, scope: !16)
!26 = !DILocation(line: 16, column: 1, scope: !16, atomGroup: 4, atomRank: 1)
!27 = distinct !DISubprogram(name: "~Guard", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!28 = !DILocation(line: 3, column: 27, scope: !27)
!29 = !DILocation(line: 3, column: 46, scope: !27, atomGroup: 1, atomRank: 1)
!30 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 17, type: !10, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!31 = !DILocation(line: 17, column: 14, scope: !30)
!32 = !DILocation(line: 17, column: 22, scope: !30, atomGroup: 1, atomRank: 1)
!33 = !DISubprogram(name: "puts", scope: !1, file: !1, line: 1, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
