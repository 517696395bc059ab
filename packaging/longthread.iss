; Inno Setup script. `bootstrap.py bundle` defines Version and Spanning and names the output.

[Setup]
AppId=Longthread
AppName=Longthread
AppVersion={#Version}
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
DefaultDirName={autopf}\Longthread
DisableProgramGroupPage=yes
DiskSpanning={#Spanning}
PrivilegesRequired=lowest
SetupIconFile=..\build\longthread.ico
SolidCompression=yes
UninstallDisplayIcon={app}\longthreadw.exe
WizardStyle=modern

[InstallDelete]
; An upgrade must not mix two versions' libraries.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\longthread\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Longthread"; Filename: "{app}\longthreadw.exe"

[Run]
Filename: "{app}\longthreadw.exe"; Description: "{cm:LaunchProgram,Longthread}"; Flags: nowait postinstall skipifsilent
