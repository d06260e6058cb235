; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

; Function Attrs: mustprogress noinline
define dso_local void @"?f@@YAXPAH@Z"(ptr noundef writeonly captures(none) %p) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !8 {
entry:
  invoke void @llvm.seh.try.begin()
          to label %invoke.cont unwind label %catch.dispatch, !dbg !13

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch] unwind to caller, !dbg !14

catch:                                            ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr null, i32 0, ptr null], !dbg !14
  call void @"?recover@@YAXXZ"() [ "funclet"(token %1) ], !dbg !15
  catchret from %1 to label %try.cont, !dbg !16

try.cont:                                         ; preds = %catch, %invoke.cont
  ret void, !dbg !17

invoke.cont:                                      ; preds = %entry
  store i32 1, ptr %p, align 4, !dbg !18
  br label %try.cont, !dbg !14
}

; Function Attrs: mustprogress nounwind willreturn memory(write)
declare dso_local void @llvm.seh.try.begin() #1

declare dso_local i32 @__CxxFrameHandler3(...)

declare dso_local void @"?recover@@YAXXZ"() local_unnamed_addr #2

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nounwind willreturn memory(write) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "646d05ee869cc0776385559306137da4")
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
!14 = !DILocation(line: 6, scope: !8)
!15 = !DILocation(line: 7, scope: !8)
!16 = !DILocation(line: 8, scope: !8)
!17 = !DILocation(line: 9, scope: !8)
!18 = !DILocation(line: 5, scope: !8)
