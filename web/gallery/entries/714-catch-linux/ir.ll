; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Guard = type { i8 }

@_ZTIi = external constant ptr

; Function Attrs: mustprogress noinline uwtable
define dso_local noundef i32 @_Z4workv() local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !12 {
entry:
  %guard = alloca %struct.Guard, align 1
  invoke void @_Z4stepi(i32 noundef 1)
          to label %invoke.cont unwind label %lpad, !dbg !15

invoke.cont:                                      ; preds = %entry
  invoke void @_Z4stepi(i32 noundef 2)
          to label %invoke.cont1 unwind label %lpad, !dbg !16

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @_Z4stepi(i32 noundef 3)
          to label %invoke.cont2 unwind label %lpad, !dbg !17

invoke.cont2:                                     ; preds = %invoke.cont1
  call void @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #4, !dbg !18
  br label %return, !dbg !19

lpad:                                             ; preds = %invoke.cont1, %invoke.cont, %entry
  %0 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !20
  %1 = extractvalue { ptr, i32 } %0, 1, !dbg !20
  call void @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1) %guard) #4, !dbg !18
  %2 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #4, !dbg !18
  %matches = icmp eq i32 %1, %2, !dbg !18
  br i1 %matches, label %catch, label %eh.resume, !dbg !18

catch:                                            ; preds = %lpad
  %3 = extractvalue { ptr, i32 } %0, 0, !dbg !20
  %4 = call ptr @__cxa_begin_catch(ptr %3) #4, !dbg !18
  %5 = load i32, ptr %4, align 4, !dbg !21, !tbaa !8
  call void @__cxa_end_catch() #4, !dbg !22
  br label %return

return:                                           ; preds = %invoke.cont2, %catch
  %retval.0 = phi i32 [ 0, %invoke.cont2 ], [ %5, %catch ], !dbg !23
  ret i32 %retval.0, !dbg !24

eh.resume:                                        ; preds = %lpad
  resume { ptr, i32 } %0, !dbg !18
}

declare !dbg !25 void @_Z4stepi(i32 noundef) local_unnamed_addr #1

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind
declare !dbg !26 void @_ZN5GuardD1Ev(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

attributes #0 = { mustprogress noinline uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nosync nounwind memory(none) }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "f394975f9d9ba07c40580ca5591516a9")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C++ TBAA"}
!12 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 4, type: !13, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 7, column: 5, scope: !12)
!16 = !DILocation(line: 8, column: 5, scope: !12)
!17 = !DILocation(line: 9, column: 5, scope: !12)
!18 = !DILocation(line: 10, column: 3, scope: !12)
!19 = !DILocation(line: 13, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!20 = !DILocation(line: 14, column: 1, scope: !12)
!21 = !DILocation(line: 10, column: 3, scope: !12, atomGroup: 1, atomRank: 2)
!22 = !DILocation(line: 12, column: 3, scope: !12)
!23 = !DILocation(line: 0, scope: !12)
!24 = !DILocation(line: 14, column: 1, scope: !12, atomGroup: 4, atomRank: 1)
!25 = !DISubprogram(name: "step", scope: !1, file: !1, line: 2, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!26 = !DISubprogram(name: "~Guard", scope: !1, file: !1, line: 1, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
