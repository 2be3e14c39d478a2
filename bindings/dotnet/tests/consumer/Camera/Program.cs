using System.Windows.Forms;
using Vidwall.WinForms;

var view = new VideoWall { Dock = DockStyle.Fill, MouseZoom = true };
var form = new Form { Text = "Camera", Controls = { view } };
view.Wall.Open(args[0]); // rtsp://door/main, or a file
view.TileMouseClick += (_, e) => form.Text = $"Pixel {e.SourcePixel}";
Application.Run(form);
