package sdkprovider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/files/folder"
	"github.com/providermux/providermux/sdkv2"
)

// File returns the files_file resource.
func File() *schema.Resource {
	return &schema.Resource{
		Description: "A text file.",
		Schema: map[string]*schema.Schema{
			"path":    {Type: schema.TypeString, Required: true, ForceNew: true},
			"content": {Type: schema.TypeString, Required: true},
		},
		Identity: &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
			return map[string]*schema.Schema{"path": {Type: schema.TypeString, RequiredForImport: true}}
		}},
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughWithIdentity("path")},
		CreateContext: writeFile,
		ReadContext:   readFile,
		UpdateContext: writeFile,
		DeleteContext: remove,
	}
}

func writeFile(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	path := d.Get("path").(string)
	if err := meta.(*folder.Folder).Write(path, d.Get("content").(string)); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(path)
	return readFile(ctx, d, meta)
}

func readFile(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	content, found, err := meta.(*folder.Folder).Read(d.Id())
	if err != nil {
		return diag.FromErr(err)
	}
	if !found {
		d.SetId("")
		return nil
	}
	identity, err := d.Identity()
	if err != nil {
		return diag.FromErr(err)
	}
	return diag.FromErr(errors.Join(d.Set("path", d.Id()), d.Set("content", content), identity.Set("path", d.Id())))
}

func listFiles() *sdkv2.List {
	return &sdkv2.List{
		Schema: map[string]*schema.Schema{"pattern": {Type: schema.TypeString, Required: true}},
		Find: func(ctx context.Context, q sdkv2.Query, yield func(*schema.ResourceData) bool) diag.Diagnostics {
			paths, err := q.Meta.(*folder.Folder).Glob(q.Config.Get("pattern").(string))
			for _, path := range paths {
				d := q.NewData()
				d.SetId(path)
				if diagnostics := readFile(ctx, d, q.Meta); diagnostics.HasError() || !yield(d) {
					return diagnostics
				}
			}
			return diag.FromErr(err)
		},
	}
}

// remove deletes the file whose path is the resource's ID.
func remove(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return diag.FromErr(meta.(*folder.Folder).Remove(d.Id()))
}

func fileDataSource() *schema.Resource {
	return &schema.Resource{
		Description: "The content of a text file.",
		Schema: map[string]*schema.Schema{
			"path":    {Type: schema.TypeString, Required: true},
			"content": {Type: schema.TypeString, Computed: true},
		},
		ReadContext: func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			path := d.Get("path").(string)
			content, found, err := meta.(*folder.Folder).Read(path)
			if err == nil && !found {
				return diag.Errorf("there is no file %q", path)
			}
			d.SetId(path)
			return diag.FromErr(errors.Join(err, d.Set("content", content)))
		},
	}
}
