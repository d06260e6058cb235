; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%struct.Guard = type { i8 }

; Function Attrs: mustprogress noinline
define dso_local void @"?f@@YAXPAH@Z"(ptr noundef writeonly captures(none) %p) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !8 {
entry:
  %outer = alloca %struct.Guard, align 1
  %inner = alloca %struct.Guard, align 1
  invoke void @llvm.seh.scope.begin()
          to label %invoke.cont unwind label %ehcleanup5, !dbg !13

invoke.cont:                                      ; preds = %entry
  invoke void @llvm.seh.scope.begin()
          to label %invoke.cont1 unwind label %ehcleanup, !dbg !14

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @llvm.seh.scope.end()
          to label %invoke.cont2 unwind label %ehcleanup, !dbg !14

invoke.cont2:                                     ; preds = %invoke.cont1
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %inner) #3, !dbg !14
  store i32 1, ptr %p, align 4, !dbg !15
  invoke void @llvm.seh.scope.end()
          to label %invoke.cont4 unwind label %ehcleanup5, !dbg !16

invoke.cont4:                                     ; preds = %invoke.cont2
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %outer) #3, !dbg !16
  ret void, !dbg !16

ehcleanup:                                        ; preds = %invoke.cont1, %invoke.cont
  %0 = cleanuppad within none [], !dbg !14
  invoke void @llvm.seh.scope.end() [ "funclet"(token %0) ]
          to label %invoke.cont3 unwind label %ehcleanup5, !dbg !14

invoke.cont3:                                     ; preds = %ehcleanup
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %inner) #3 [ "funclet"(token %0) ], !dbg !14
  cleanupret from %0 unwind label %ehcleanup5, !dbg !14

ehcleanup5:                                       ; preds = %invoke.cont2, %invoke.cont3, %ehcleanup, %entry
  %1 = cleanuppad within none [], !dbg !16
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %outer) #3 [ "funclet"(token %1) ], !dbg !16
  cleanupret from %1 unwind to caller, !dbg !16
}

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: nofree nosync nounwind memory(none)
declare dso_local void @llvm.seh.scope.begin() #1

; Function Attrs: nofree nosync nounwind memory(none)
declare dso_local void @llvm.seh.scope.end() #1

; Function Attrs: nounwind
declare dso_local x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nosync nounwind memory(none) }
attributes #2 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "2db1537e295c0250a90641ac9ce5ea91")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 2, !"eh-asynch", i32 1}
!7 = !{i32 1, !"MaxTLSAlign", i32 65536}
!8 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 3, type: !9, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!9 = !DISubroutineType(types: !10)
!10 = !{null, !11}
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 32)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 4, scope: !8)
!14 = !DILocation(line: 5, scope: !8)
!15 = !DILocation(line: 6, scope: !8)
!16 = !DILocation(line: 7, scope: !8)
